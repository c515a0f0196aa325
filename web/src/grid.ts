// Cells that are painted by dragging over them, or with the arrow keys and Space.

import { type Cells, type Lattice, pointsUp } from "./painting";

const SVG = "http://www.w3.org/2000/svg";
/** The distance between two rows of hexagons or triangles that are 1 wide. */
const RISE = Math.sqrt(3) / 2;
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

/** Painting changes `cells` in place. */
export function makeGrid(lattice: Lattice, cells: Cells, onPaint: () => void): SVGElement {
  const grid = document.createElementNS(SVG, "svg");
  const polygons = cells.map((line) => line.map(() => grid.appendChild(document.createElementNS(SVG, "polygon"))));
  // The first cell of a stroke decides whether it paints or erases.
  let stroke: boolean | undefined;
  let [width, height] = [0, 0];

  const setUp = (polygon: SVGPolygonElement, row: number, column: number) => {
    const points = corners(lattice, row, column);
    for (const [x, y] of points) [width, height] = [Math.max(width, x), Math.max(height, y)];
    polygon.setAttribute("points", points.join(" "));
    polygon.role = "checkbox";
    polygon.ariaLabel = `row ${row + 1}, column ${column + 1}`;
    polygon.ariaChecked = String(cells[row][column]);
    polygon.tabIndex = row + column === 0 ? 0 : -1;

    const paint = (isPainted: boolean) => {
      if (cells[row][column] === isPainted) return;
      cells[row][column] = isPainted;
      polygon.ariaChecked = String(isPainted);
      onPaint();
    };
    polygon.addEventListener("pointerdown", ({ pointerId, button }) => {
      // A finger would otherwise stay bound to its first cell.
      polygon.releasePointerCapture(pointerId);
      if (button === 0) paint((stroke = !cells[row][column]));
    });
    polygon.addEventListener("pointerenter", ({ buttons }) => {
      if (buttons !== 1) stroke = undefined;
      if (stroke !== undefined) paint(stroke);
    });
    polygon.addEventListener("keydown", (event) => {
      const move = MOVES[event.key];
      if (!move && event.key !== " ") return;
      event.preventDefault();
      if (!move) return paint(!cells[row][column]);
      const next = polygons[row + move[0]]?.[column + move[1]] ?? polygon;
      [polygon.tabIndex, next.tabIndex] = [-1, 0];
      next.focus();
    });
  };
  polygons.forEach((line, row) => line.forEach((polygon, column) => setUp(polygon, row, column)));
  grid.addEventListener("pointerup", () => (stroke = undefined));
  grid.setAttribute("viewBox", `-0.1 -0.1 ${width + 0.2} ${height + 0.2}`);
  return grid;
}
