// A painted board with its pieces, and how it is written as a puzzle file and read back.

export type Lattice = "square" | "hex" | "triangle";

/** Whether each cell is painted, by row and column. */
export type Cells = boolean[][];

export interface Piece {
  /** One of `NAMED_PIECES`, or the cells that the visitor has painted. */
  shape: string | Cells;
  /** A number from 1 to 99, `any` or `max`. */
  count: string;
}

export interface Painting {
  lattice: Lattice;
  board: Cells;
  fill: boolean;
  pieces: Piece[];
}

const CHESS_PIECES = ["queen", "rook", "bishop", "knight", "king"];

export const NAMED_PIECES: Record<Lattice, string[]> = {
  square: [
    ..."pentominoes tetrominoes trominoes domino monomino".split(" "),
    ..."I3 L3 I4 L4 O4 S4 T4 F5 I5 L5 N5 P5 T5 U5 V5 W5 X5 Y5 Z5".split(" "),
    ...CHESS_PIECES,
  ],
  hex: [..."tetrahexes trihexes pentahexes domino monomino".split(" "), ...CHESS_PIECES],
  triangle: "pentiamonds tetriamonds hexiamonds domino monomino".split(" "),
};

/** The marks of a painted and of a blank cell in a picture. */
const MARKS = { board: ".X", shape: "o." };
const LONGEST_SIDE = 30;

// These match a table from its start to its end, so a text with a comment or another key is no painting.
const PUZZLE_TABLE =
  /^version = 1\n+(?:lattice = "(square|hex|triangle)"\n+)?board = ("\w+"|"""[^"]+""")\n+(?:fill = (true|false)\n+)?$/;
const PIECE_TABLE = /^\n+(shape|moves) = (?:"(\w+)"|("""[^"]+"""))\n+(?:count = (?:([1-9]\d?)|"(any|max)")\n+)?$/;

export function cellsOf(rows: number, columns: number, isPainted: (row: number, column: number) => boolean): Cells {
  return [...Array(rows).keys()].map((row) => [...Array(columns).keys()].map((column) => isPainted(row, column)));
}

export function pointsUp(row: number, column: number): boolean {
  return (row + column) % 2 === 0;
}

export function isChess(shape: Piece["shape"]): boolean {
  return typeof shape === "string" && CHESS_PIECES.includes(shape);
}

export function writePainting({ lattice, board, fill, pieces }: Painting): string {
  const tables = pieces.map(({ shape, count }) => {
    const value = typeof shape === "string" ? `"${shape}"` : writeCells(lattice, shape, MARKS.shape);
    return `\n[[piece]]\n${isChess(shape) ? "moves" : "shape"} = ${value}\ncount = ${Number(count) || `"${count}"`}\n`;
  });
  const cells = writeCells(lattice, board, MARKS.board);
  return `version = 1\nlattice = "${lattice}"\nboard = ${cells}\nfill = ${fill}\n${tables.join("")}`;
}

/** Gives no painting unless it holds all that the text says. */
export function readPainting(text: string): Painting | undefined {
  const [head, ...tables] = `${text.trim()}\n`.split(/^\[\[piece\]\]/m);
  const [, latticeName = "square", cells = "", fill] = PUZZLE_TABLE.exec(head) ?? [];
  const lattice = latticeName as Lattice;
  const board = readCells(lattice, cells, MARKS.board);
  const pieces = tables.flatMap((table) => readPiece(lattice, table) ?? []);
  return board && pieces.length === tables.length ? { lattice, board, fill: fill === "true", pieces } : undefined;
}

function readPiece(lattice: Lattice, table: string): Piece | undefined {
  const [, key, name, cells = "", number, word] = PIECE_TABLE.exec(table) ?? [];
  const shape = NAMED_PIECES[lattice].includes(name) ? name : readCells(lattice, cells, MARKS.shape);
  return shape && isChess(shape) === (key === "moves") ? { shape, count: number ?? word ?? "1" } : undefined;
}

function writeCells(lattice: Lattice, cells: Cells, [painted, blank]: string): string {
  const mark = (row: number, column: number) => {
    if (!cells[row][column]) return blank;
    if (lattice !== "triangle") return painted;
    return pointsUp(row, column) ? "^" : "v";
  };
  const indent = (row: number) => (lattice === "hex" && row % 2 === 1 ? " " : "");
  const lines = cells.map((line, row) => indent(row) + line.map((_, column) => mark(row, column)).join(" "));
  return `"""\n${lines.join("\n")}\n"""`;
}

/** Reads a picture that `writeCells` would write. Squares may also be packed, or be given by their size. */
function readCells(lattice: Lattice, value: string, marks: string): Cells | undefined {
  const lines = value.replaceAll(" ", "").split("\n").slice(1, -1);
  const size = /^"(\d+)x(\d+)"$/.exec(value)?.slice(1).map(Number);
  const [rows, columns] = size ?? [lines.length, lines[0]?.length];
  if (![rows, columns].every((side) => side >= 1 && side <= LONGEST_SIDE)) return undefined;
  const cells = cellsOf(rows, columns, (row, column) => lines[row]?.[column] !== marks[1]);
  const picture = writeCells(lattice, cells, marks);
  const isShorthand = lattice === "square" && (size || value === picture.replaceAll(" ", ""));
  return value === picture || isShorthand ? cells : undefined;
}
