// A painted board with its pieces, and the puzzle file that says the same.

export type Lattice = "square" | "hex" | "triangle";

/** Whether each cell is painted, by row and column. */
export type Cells = boolean[][];

export interface Painting {
  lattice: Lattice;
  board: Cells;
  /** The visitor's own shape. */
  shape: Cells;
  /** The `count` of each piece that is picked. */
  counts: Record<string, string>;
  fill: boolean;
}

export const OWN_SHAPE = "my own shape";
export const CHESS_PIECES = ["queen", "rook", "bishop", "knight", "king"];

/** What can be picked on each lattice. A lattice starts with the first. */
export const PIECES: Record<Lattice, string[]> = {
  square: [
    ..."pentominoes tetrominoes trominoes domino monomino".split(" "),
    ..."I3 L3 I4 L4 O4 S4 T4 F5 I5 L5 N5 P5 T5 U5 V5 W5 X5 Y5 Z5".split(" "),
    ...CHESS_PIECES,
    OWN_SHAPE,
  ],
  hex: [..."tetrahexes trihexes pentahexes domino monomino".split(" "), ...CHESS_PIECES, OWN_SHAPE],
  triangle: [..."pentiamonds tetriamonds hexiamonds domino monomino".split(" "), OWN_SHAPE],
};

export function cellsOf(rows: number, columns: number, isPainted: (row: number, column: number) => boolean): Cells {
  return [...Array(rows).keys()].map((row) => [...Array(columns).keys()].map((column) => isPainted(row, column)));
}

export function pointsUp(row: number, column: number): boolean {
  return (row + column) % 2 === 0;
}

export const firstPainting: Painting = {
  lattice: "square",
  board: cellsOf(8, 8, (...place) => place.some((axis) => axis < 3 || axis > 4)),
  shape: cellsOf(5, 7, (row, column) => row === 2 && column >= 2 && column <= 4),
  counts: { pentominoes: "1" },
  fill: true,
};

export function toPuzzleFile({ lattice, board, shape, counts, fill }: Painting): string {
  const pieces = Object.entries(counts).map(([name, count]) => {
    const key = CHESS_PIECES.includes(name) ? "moves" : "shape";
    const value = name === OWN_SHAPE ? picture(lattice, shape, "o", ".") : `"${name}"`;
    return `\n[[piece]]\n${key} = ${value}\ncount = ${Number(count) || `"${count}"`}\n`;
  });
  const cells = picture(lattice, board, ".", "X");
  return `version = 1\nlattice = "${lattice}"\nboard = ${cells}\nfill = ${fill}\n${pieces.join("")}`;
}

function picture(lattice: Lattice, cells: Cells, painted: string, blank: string): string {
  const mark = (row: number, column: number) => {
    if (!cells[row][column]) return blank;
    if (lattice !== "triangle") return painted;
    return pointsUp(row, column) ? "^" : "v";
  };
  const indent = (row: number) => (lattice === "hex" && row % 2 === 1 ? " " : "");
  const lines = cells.map((line, row) => indent(row) + line.map((_, column) => mark(row, column)).join(" "));
  return `"""\n${lines.join("\n")}\n"""`;
}
