import { expect } from "@playwright/test";

import { test } from "./visitor";

const ADDRESS = "https://puzz.link/p?shikaku/4/2/.l.";
const NONOGRAM = "width 2\nheight 2\nrows\n1\n1\ncolumns\n1\n1\n";
const SUDOKU = "..3.2.6..9..3.5..1..18.64....81.29..7.......8..67.82....26.95..8..2.3..9..5.1.3..";

test("a pasted sudoku is solved, in the forms that the command reads", async ({ visitor }) => {
  for (const [text, firstRow] of [
    [SUDOKU, "483921657"],
    [`Grid 01\n${SUDOKU.replaceAll(".", "0").replace(/.{9}/g, "$&\n")}`, "483921657"],
    [SUDOKU.replaceAll(".", "_"), "483921657"],
    ["1 . | . .\n. . | 2 .\n----+----\n. 3 | . .\n. . | . 4\n", "1243"],
  ]) {
    await visitor.paste(text);
    await expect(visitor.headline).toHaveText("Solution 1");
    expect((await visitor.download("Download text")).replace(/\D/g, "")).toMatch(new RegExp(`^${firstRow}`));
    await visitor.ask("Next solution", "That is all: 1 solution");
  }
});

test("a faulty sudoku, or several, get no answer", async ({ visitor, page }) => {
  await visitor.paste(SUDOKU.slice(1));
  await expect(visitor.headline).toHaveText("There is a mistake");
  await expect(page.locator("#notes")).toContainText("80");
  await visitor.paste(`${SUDOKU}\n${SUDOKU.replace("3", ".")}\n`);
  await expect(page.locator("#notes")).toContainText("one sudoku at a time");
  await visitor.paste(SUDOKU.replace(".", "3"));
  await expect(page.locator("#notes")).toContainText("clash");
});

test("a pasted matrix is counted", async ({ visitor }) => {
  const rows = "1 1\n1 0\n0 1\n0 1\n";
  for (const text of [rows, rows.replaceAll(" ", ""), `4 2\n${rows}`, `x y\n${rows}`.replaceAll(" ", ",")]) {
    await visitor.paste(text);
    await visitor.ask("Count", "3 solutions");
  }
});

test("a matrix with headings is no sudoku, and a ragged one has its own mistake", async ({ visitor, page }) => {
  await visitor.paste("A,B,C,D\n1,0,0,0\n0,0,1,0\n0,1,0,0\n0,0,0,1\n");
  await visitor.ask("Count", "1 solution");
  await visitor.paste("1 0 0\n1 1\n");
  await expect(page.locator("#notes")).toHaveText(/^line 2, .* row /);
});

test("DLX text keeps its mistake, even if its items are numbers", async ({ visitor, page }) => {
  await visitor.paste("0 1 2 3\n0 1\n2 4\n");
  await expect(page.locator(".cm-lintRange-error")).toHaveText("4");
});

test("an address is solved without being fetched, and its mistake is marked", async ({ visitor, page }) => {
  await visitor.paste(ADDRESS);
  await expect(visitor.headline).toHaveText("Solution 1");
  await visitor.ask("Count", "4 solutions");
  await visitor.write(ADDRESS.replace("shikaku", "shakashaka"));
  await expect(page.locator(".cm-lintRange-error")).toHaveText("shakashaka");
});

test("a file with an address or a nonogram is a puzzle, whatever its name", async ({ visitor }) => {
  for (const [name, text, count] of [
    ["picture.non", NONOGRAM, 2],
    ["address.txt", `${ADDRESS}\r\n`, 4],
    ["picture.txt", NONOGRAM, 2],
  ] as const) {
    await visitor.open(name, Buffer.from(text));
    await visitor.ask("Count", `${count} solutions`);
  }
});
