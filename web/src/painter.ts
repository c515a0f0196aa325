// The form in which a board and its pieces are painted. It only edits the text, and is drawn anew from each new text.

import { replaceText } from "./editor";
import { find, make, onClick } from "./elements";
import { makeGrid } from "./grid";
import { cellsOf, isChess, NAMED_PIECES, readPainting, writePainting } from "./painting";
import type { Cells, Lattice, Painting, Piece } from "./painting";

const COUNTS = [
  ["any", "any number"],
  ["max", "the most that fit"],
  ...Array.from({ length: 99 }, (_, index) => [`${index + 1}`, `${index + 1}`]),
];

const form = find("div", "painter");
const viewSwitch = find("button", "switch-view");
const lattice = find("select", "lattice");
const sides = [find("input", "rows"), find("input", "columns")];
const fill = find("input", "fill");

let painting: Painting;
/** The board before its size was typed. Typing 12 passes through 1, which must not crop it for good. */
let uncropped: Cells | undefined;

export function isPainterShown(): boolean {
  return !form.hidden;
}

/** Offers the painter in place of the editor, if it can show all of the text. */
export function offerPainter(text: string, shouldShow: boolean): void {
  const read = readPainting(text);
  viewSwitch.hidden = !read;
  showPainter(shouldShow && read !== undefined);
  if (read) draw(read);
}

function showPainter(isShown: boolean): void {
  [form.hidden, find("div", "editor").hidden] = [!isShown, isShown];
  viewSwitch.textContent = isShown ? "As text" : "As painting";
}

function draw(next: Painting): void {
  const focusedId = document.activeElement?.id ?? "";
  [painting, uncropped] = [next, undefined];
  [lattice.value, fill.checked] = [painting.lattice, painting.fill];
  [sides[0].valueAsNumber, sides[1].valueAsNumber] = [painting.board.length, painting.board[0].length];
  find("div", "board").replaceChildren(makeGrid("Board", next.lattice, next.board, (board) => change({ board })));
  find("ul", "pieces").replaceChildren(...painting.pieces.map(pieceItem));
  find("div", "named-pieces").replaceChildren(...NAMED_PIECES[painting.lattice].map(pickButton));
  document.getElementById(focusedId)?.focus({ preventScroll: true });
}

function change(changes: Partial<Painting>): void {
  replaceText(writePainting({ ...painting, ...changes }));
}

/** Chess pieces keep apart, so the first one ends the covering of every cell, and the last one brings it back. */
function changePieces(pieces: Piece[], changes: Partial<Painting> = {}): void {
  const [hadChess, hasChess] = [painting.pieces, pieces].map((list) => list.some(({ shape }) => isChess(shape)));
  change({ ...changes, pieces, fill: hadChess === hasChess ? painting.fill : !hasChess });
}

/** A chess piece and a named shape take each other's place. Painted pieces are the visitor's work, and stay. */
function pick(name: string): void {
  const kept = painting.pieces.filter(({ shape }) => Array.isArray(shape) || isChess(shape) === isChess(name));
  const countOfShape = name.endsWith("s") ? "1" : "any";
  changePieces([...kept, { shape: name, count: isChess(name) ? "max" : countOfShape }]);
}

function icon(name: string): HTMLElement {
  return make("span", { className: `icon ${name}`, ariaHidden: "true" });
}

function pickButton(name: string): HTMLElement {
  const others = painting.pieces.filter(({ shape }) => shape !== name);
  const isPicked = others.length < painting.pieces.length;
  const onclick = () => (isPicked ? changePieces(others) : pick(name));
  return make("button", { id: `pick-${name}`, ariaPressed: String(isPicked), onclick }, icon(name), name);
}

function pieceItem({ shape, count }: Piece, index: number): HTMLElement {
  const name = Array.isArray(shape) ? `Piece ${index + 1}` : shape;
  const replace = (piece: Piece) => change({ pieces: painting.pieces.with(index, piece) });
  const repaint = (cells: Cells) => replace({ shape: cells, count });
  const picture = Array.isArray(shape) ? makeGrid(name, painting.lattice, shape, repaint) : icon(shape);
  const options = COUNTS.map(([value, label]) => new Option(label, value, false, value === count));
  const select = make("select", { id: `count-${index}`, ariaLabel: `Copies of ${name}` }, ...options);
  select.addEventListener("change", () => replace({ shape, count: select.value }));
  const remove = make("button", { id: `remove-${index}`, className: "quiet", ariaLabel: `Remove ${name}` }, "×");
  remove.addEventListener("click", () => changePieces(painting.pieces.toSpliced(index, 1)));
  return make("li", {}, make("span", {}, name.endsWith("s") ? `${name}, of each` : name), remove, picture, select);
}

/** Follows each key. To resize when the field is left would move the board under the click that leaves it. */
function resize(): void {
  if (!sides.every((side) => side.validity.valid)) return;
  const [board, [rows, columns]] = [uncropped ?? painting.board, sides.map((side) => side.valueAsNumber)];
  change({ board: cellsOf(rows, columns, (row, column) => board[row]?.[column] ?? true) });
  uncropped = board;
}

for (const side of sides) side.addEventListener("input", resize);
onClick("switch-view", () => showPainter(!isPainterShown()));
onClick("paint-all", () => change({ board: painting.board.map((line) => line.map(() => true)) }));
onClick("erase-all", () => change({ board: painting.board.map((line) => line.map(() => false)) }));
onClick("add-piece", () => changePieces([...painting.pieces, { shape: cellsOf(5, 7, () => false), count: "1" }]));
fill.addEventListener("change", () => change({ fill: fill.checked }));
lattice.addEventListener("change", () => {
  const chosen = lattice.value as Lattice;
  const kept = painting.pieces.filter(({ shape }) => Array.isArray(shape) || NAMED_PIECES[chosen].includes(shape));
  changePieces(kept, { lattice: chosen });
});
