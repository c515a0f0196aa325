import { expect, type Locator } from "@playwright/test";

import { test, tiling, Visitor } from "./visitor";

async function resize(visitor: Visitor, rows: number, columns: number): Promise<void> {
  await visitor.retype("Rows", rows);
  await visitor.retype("Columns", columns);
}

/** The mouse reports no place between the two cells, as when it is fast. */
async function drag(from: Locator, to: Locator): Promise<void> {
  await from.hover();
  await from.page().mouse.down();
  const { x, y, width, height } = (await to.boundingBox())!;
  await from.page().mouse.move(x + width / 2, y + height / 2);
  await from.page().mouse.up();
}

test.beforeEach(({ visitor }) => visitor.press("Paint a board"));

test("a fast drag paints every cell on its way, and the board outlives a reload", async ({ visitor, page }) => {
  await visitor.ask("Count up to symmetry", "65 solutions up to symmetry");
  await visitor.press("Erase all");
  for (const row of [1, 2]) await drag(visitor.cell("Board", row, 1), visitor.cell("Board", row, 5));
  await visitor.press("pentominoes");
  await visitor.press("domino");
  await page.reload();
  await expect(visitor.paintedCells()).toHaveCount(10);
  await visitor.ask("Count", "8 solutions");
});

test("Undo takes back one stroke or one pick at a time", async ({ visitor, page }) => {
  await drag(visitor.cell("Board", 1, 1), visitor.cell("Board", 1, 8));
  await visitor.cell("Board", 2, 1).click();
  await visitor.press("queen");
  await visitor.press("Undo");
  await expect(page.getByLabel("Copies of pentominoes")).toHaveValue("1");
  await expect(visitor.paintedCells()).toHaveCount(51);
  await page.keyboard.press("ControlOrMeta+z");
  await expect(visitor.paintedCells()).toHaveCount(52);
  await visitor.press("Undo");
  await expect(visitor.paintedCells()).toHaveCount(60);
  await page.keyboard.press("ControlOrMeta+Shift+Z");
  await expect(visitor.paintedCells()).toHaveCount(52);
});

test("typing a size keeps the painting, and the next click counts", async ({ visitor }) => {
  await visitor.retype("Rows", 12);
  await expect(visitor.paintedCells()).toHaveCount(92);
  await visitor.cell("Board", 12, 1).click();
  await expect(visitor.paintedCells()).toHaveCount(91);
  await visitor.retype("Columns", 10);
  await visitor.press("domino");
  await expect(visitor.page.getByLabel("Copies of domino")).toBeVisible();
  await expect(visitor.paintedCells()).toHaveCount(115);
});

test("seven painted pieces fill a tray", async ({ visitor, page }) => {
  await resize(visitor, 4, 7);
  await visitor.press("Paint all");
  await visitor.press("Remove pentominoes");
  await expect(visitor.headline).toHaveText("Pick some pieces");
  const shapes = ["ooo", "oo/o.", "oooo", "oo/oo", "ooo/o..", "ooo/oo.", "o.o/ooo"];
  for (const [index, shape] of shapes.entries()) {
    await visitor.press("Paint a piece");
    await expect(visitor.headline).toHaveText("Paint the empty piece");
    for (const [row, line] of shape.split("/").entries()) {
      for (const mark of line.matchAll(/o/g)) await visitor.cell(`Piece ${index + 1}`, row + 1, mark.index + 1).click();
    }
  }
  await expect(visitor.headline).toHaveText("Solution 1");
  await visitor.ask("Count", "916 solutions");
  await page.getByLabel("Copies of Piece 1").selectOption("2");
  await visitor.ask("Count", "No solution");
  await visitor.press("Remove Piece 2");
  await expect(visitor.paintedCells("Piece 2")).toHaveCount(4);
  await visitor.ask("Solve", "Solution 1");
});

test("a queen takes the place of the pentominoes, which come back as they were", async ({ visitor, page }) => {
  await visitor.press("Paint all");
  await visitor.press("queen");
  await page.getByLabel("Copies of queen").selectOption("8");
  await visitor.ask("Count", "92 solutions");
  await visitor.press("pentominoes");
  await expect(page.getByLabel("Copies of queen")).toBeHidden();
  await expect(page.getByLabel("Copies of pentominoes")).toHaveValue("1");
  await expect(page.getByLabel("Cover every cell")).toBeChecked();
});

test("every cell is covered again once the last chess piece is put back", async ({ visitor }) => {
  for (const button of ["Paint all", "queen", "queen", "domino"]) await visitor.press(button);
  await visitor.ask("Count", "12988816 solutions");
});

for (const [lattice, count] of [
  ["Hexagons", "3 solutions"],
  ["Triangles", "2 solutions"],
]) {
  test(`${lattice} have the neighbours that they are drawn with`, async ({ visitor, page }) => {
    await page.getByLabel("Lattice").selectOption(lattice);
    await resize(visitor, 2, 3);
    await visitor.press("Paint a piece");
    await drag(visitor.cell("Piece 1", 2, 2), visitor.cell("Piece 1", 2, 3));
    await page.getByLabel("Copies of Piece 1").selectOption("any");
    await visitor.ask("Count", count);
  });
}

test("a shape is painted and the puzzle solved by keyboard", async ({ visitor, page }) => {
  await resize(visitor, 2, 4);
  await visitor.press("pentominoes");
  await page.getByRole("button", { name: "Paint a piece" }).press("Enter");
  const paintAnL = "Shift+Tab Shift+Tab Space ArrowRight Space ArrowRight Space ArrowDown Space";
  for (const key of `${paintAnL} Tab ArrowDown ControlOrMeta+Enter`.split(" ")) await page.keyboard.press(key);
  await expect(visitor.paintedCells("Piece 1")).toHaveCount(4);
  await expect(visitor.headline).toHaveText("Solution 1");
  await visitor.ask("Count", "2 solutions");
});

test("a shared painting opens in the painter", async ({ visitor, browser }) => {
  await visitor.press("Paint a piece");
  await visitor.cell("Piece 2", 3, 3).click();
  const other = new Visitor(await browser.newPage());
  await other.page.goto(await visitor.share());
  await expect(other.cell("Piece 2", 3, 3)).toBeChecked();
  await expect(other.paintedCells()).toHaveCount(60);
  await other.page.close();
});

test("a typed text is offered to the painter only if that can show all of it", async ({ visitor, page }) => {
  const offer = page.getByRole("button", { name: "As painting" });
  const plain = tiling("2x3", "domino", 3);
  await visitor.press("As text");
  for (const text of [
    `# Mine\n${plain}`,
    `${plain}# Mine`,
    `${plain}flips = false\n`,
    `${plain}[[rule]]\ncount = 6\n`,
    plain.replace("fill", "torus"),
    plain.replace("3\n", '"1..3"\n'),
    plain.replace("shape", "moves"),
    plain.replace('"2x3"', '"""\n. . .\n. *\n"""'),
    plain.replace('"2x3"', '"""\n. . .\n. * .\n"""'),
    tiling("31x2", "domino", 31),
    tiling("2x3x2", "domino", 6),
    tiling("6x6", "hexiamonds", 1),
  ]) {
    await visitor.write(plain);
    await expect(offer).toBeVisible();
    await visitor.write(text);
    await expect(offer).toBeHidden();
  }
  await visitor.write(plain);
  await offer.click();
  await expect(visitor.paintedCells()).toHaveCount(6);
  expect(await visitor.download("Download")).toBe(plain);
  await visitor.retype("Rows", 4);
  await page.getByLabel("Copies of domino").selectOption("6");
  await visitor.ask("Count", "11 solutions");
});
