/** A text that the visitor works on, which is all the state of a puzzle. */
export interface Source {
  name: string;
  text: string;
}

/** The editor and the browser's storage are slow with more than this. */
export const MOST_BYTES = 16 << 20;

/** A line that only a puzzle file, a `.non` nonogram or a puzz.link address has. */
const PUZZLE_LINE = /^[ \t]*("?(version|board)"?[ \t]*=|\[\[piece|width[ \t]+\d+[ \t]*$|[^\s|]{0,200}\/p(\.html)?\?)/im;

/** Any other text is DLX text, a matrix or a sudoku, which the solver tells apart. */
export function isPuzzleFile(text: string): boolean {
  return PUZZLE_LINE.test(text);
}
