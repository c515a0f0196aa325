// Cells that are painted by a tap, by dragging the mouse over them, or with the arrow keys and Space.

import { type Cells, type Lattice, pointsUp } from "./painting";

const SVG = "http://www.w3.org/2000/svg";
/** The distance between two rows of hexagons or triangles that are 1 wide. */
const RISE = Math.sqrt(3) / 2;
const STROKE_STEP_PIXELS = 3;
const MOVES: Record<string, [number, number] | undefined> = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
};

function corners(lattice: Lattice, row: number, column: number): [number, number][] {
  if (lattice === "square") {
    return [[column, row], [column + 1, row], [column + 1, row + 1], [column, row + 1]];
  }
  if (lattice === "triangle") {
    const [tip, base] = pointsUp(row, column) ? [row, row + 1] : [row + 1, row];
    return [[column / 2, base * RISE], [column / 2 + 0.5, tip * RISE], [column / 2 + 1, base * RISE]];
  }
  const [left, top] = [column + (row % 2) / 2, row * RISE];
  const hexagon = [[1, 0], [2, 1], [2, 3], [1, 4], [0, 3], [0, 1]];
  return hexagon.map(([x, y]) => [left + x / 2, top + (y * RISE) / 3]);
}

/** `onPaint` hears of a whole stroke at its end, so that one Undo takes the stroke back. */
export function makeGrid(name: string, lattice: Lattice, cells: Cells, onPaint: (cells: Cells) => void): SVGElement {
  const grid = Object.assign(document.createElementNS(SVG, "svg"), { role: "group", ariaLabel: name });
  const polygons = cells.map((line) => line.map(() => grid.appendChild(document.createElementNS(SVG, "polygon"))));
  const report = () => onPaint(polygons.map((line) => line.map(({ ariaChecked }) => ariaChecked === "true")));
  let [width, height] = [0, 0];

  const setUp = (polygon: SVGPolygonElement, row: number, column: number) => {
    const points = corners(lattice, row, column);
    for (const [x, y] of points) [width, height] = [Math.max(width, x), Math.max(height, y)];
    polygon.setAttribute("points", points.join(" "));
    polygon.id = `${name}-${row}-${column}`.replace(" ", "-");
    polygon.role = "checkbox";
    polygon.ariaLabel = `row ${row + 1}, column ${column + 1}`;
    polygon.ariaChecked = String(cells[row][column]);
    polygon.tabIndex = row + column === 0 ? 0 : -1;

    const toggle = () => onPaint(cells.with(row, cells[row].with(column, !cells[row][column])));
    polygon.addEventListener("pointerdown", (event) => {
      if (event.pointerType === "mouse" && event.button === 0) followStroke(grid, event, !cells[row][column], report);
    });
    // A finger that swipes scrolls the page, and the browser then sends no `pointerup`.
    polygon.addEventListener("pointerup", ({ pointerType }) => pointerType === "mouse" || toggle());
    polygon.addEventListener("keydown", (event) => {
      const move = MOVES[event.key];
      if (move || event.key === " ") event.preventDefault();
      if (move) polygons[row + move[0]]?.[column + move[1]]?.focus();
      if (event.key === " ") toggle();
    });
  };
  polygons.forEach((line, row) => line.forEach((polygon, column) => setUp(polygon, row, column)));
  grid.setAttribute("viewBox", `-0.1 -0.1 ${width + 0.2} ${height + 0.2}`);
  return grid;
}

/** A fast mouse reports places that are cells apart, so the stroke takes in the line between each two. */
function followStroke(grid: SVGElement, start: PointerEvent, isPainting: boolean, onEnd: () => void): void {
  let from = start;
  const extend = (to: PointerEvent) => {
    const steps = Math.ceil(Math.hypot(to.x - from.x, to.y - from.y) / STROKE_STEP_PIXELS) + 1;
    for (let step = 1; step <= steps; step++) {
      const along = (axis: "x" | "y") => from[axis] + ((to[axis] - from[axis]) * step) / steps;
      const cell = document.elementFromPoint(along("x"), along("y"));
      if (cell?.parentNode === grid) cell.ariaChecked = String(isPainting);
    }
    from = to;
  };
  extend(start);
  grid.setPointerCapture(start.pointerId);
  // The end of the stroke replaces the grid, and these listeners with it.
  grid.addEventListener("pointermove", extend);
  grid.addEventListener("lostpointercapture", onEnd);
}
