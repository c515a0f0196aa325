import { readdirSync } from "node:fs";
import { expect } from "@playwright/test";

import { test, tiling } from "./visitor";

/** Its solutions are far too many to count. */
const ENDLESS = 'version = 1\nboard = "30x30"\n[[piece]]\nmoves = "queen"\ncount = 30\n';

test("the page opens on a solved example, and solves and draws all the others", async ({ visitor, page }) => {
  await expect(visitor.headline).toHaveText("Solution 1");
  const names = readdirSync("../examples").map((file) => file.replace(".toml", ""));
  expect(names.length).toBeGreaterThan(20);
  for (const name of [...names, "sudoku"]) {
    await visitor.pick(name);
    await expect(page.getByLabel("Name")).toHaveValue(name);
    await expect(visitor.headline).toHaveText("Solution 1");
    await expect(page.getByRole("img", { name: "Solution 1" })).not.toHaveJSProperty("naturalWidth", 0);
  }
});

test("counts are exact, also beyond the numbers of JavaScript", async ({ visitor }) => {
  await visitor.write(tiling("12x12", "domino", "any"));
  await visitor.ask("Count", "53060477521960000 solutions");
  await visitor.write(tiling("14x14", "domino", "any"));
  await visitor.ask("Count", "112202208776036178000000 solutions");
  await visitor.pick("soma");
  await visitor.ask("Count up to symmetry", "240 solutions up to symmetry");
});

test("Next shows each solution once, and Back returns", async ({ visitor, page }) => {
  await visitor.write(tiling("2x4", "domino", "any"));
  const seen = [];
  for (const position of [1, 2, 3, 4, 5]) {
    await visitor.ask(position === 1 ? "Solve" : "Next solution", `Solution ${position}`);
    seen.push(await visitor.download("Download text"));
  }
  expect(new Set(seen).size).toBe(5);
  await visitor.ask("Next solution", "That is all: 5 solutions");
  await expect(page.getByRole("button", { name: "Next solution" })).toBeDisabled();
  await visitor.ask("Back", "Solution 4");
  expect(await visitor.download("Download text")).toBe(seen[3]);
});

test("random, forced, the heat map and the cheapest are drawn", async ({ visitor, page }) => {
  await visitor.write(tiling("4x4", "domino", "any"));
  await visitor.ask("Random", "A random solution");
  await visitor.ask("Forced", "What all solutions share");
  await visitor.ask("Heat map", "36 solutions");
  expect(await visitor.download("Download SVG")).toContain("Neighbours are in one piece");
  await visitor.ask("Cheapest", "This cannot be answered");
  await visitor.pick("assignment");
  await visitor.ask("Cheapest", "A cheapest solution");
  await expect(page.locator("#notes")).toHaveText("cost: 13");
});

test("a generated puzzle has one solution, its sheet is a click away, and Undo takes it back", async ({ visitor }) => {
  await visitor.pick("balanced-square");
  await visitor.ask("Unique?", "More than one solution");
  await visitor.ask("Generate", "A puzzle with exactly one solution");
  const sheet = await visitor.download("Download SVG");
  await expect(visitor.editor).toContainText("givens");
  await visitor.ask("Unique?", "Exactly one solution");
  await visitor.ask("Solve", "Solution 1");
  expect(await visitor.download("Download SVG")).not.toBe(sheet);
  await visitor.ask("Unsolved", "Unsolved");
  expect(await visitor.download("Download SVG")).toBe(sheet);
  await visitor.press("Undo");
  await visitor.ask("Unique?", "More than one solution");
});

test("a sudoku is generated from an empty grid", async ({ visitor }) => {
  await visitor.write(".".repeat(81));
  await visitor.ask("Generate", "A puzzle with exactly one solution");
  await visitor.ask("Unique?", "Exactly one solution");
});

test("an answer without a picture takes the last picture and its buttons away", async ({ visitor, page }) => {
  await visitor.write(tiling("4x4", "domino", "any"));
  await visitor.ask("Solve", "Solution 1");
  await visitor.ask("Count", "36 solutions");
  await expect(page.locator("#caption")).toHaveText("Unsolved");
  await expect(page.locator("#stepper")).toBeHidden();
  await visitor.write("a\na\n");
  await visitor.ask("Steps", "Step 1");
  await visitor.ask("Count", "1 solution");
  await expect(page.locator("#figure")).toBeHidden();
  await expect(page.locator("#stepper")).toBeHidden();
});

test("Why names the items that conflict", async ({ visitor, page }) => {
  await visitor.write("a b c d\na b\nb c\na c\nd\n");
  await visitor.ask("Solve", "No solution");
  await visitor.ask("Why not?", "No solution: these cannot hold together");
  await expect(page.locator("#lines")).toHaveText("a b c");
});

test("steps tick the options of a matrix, and Play pauses at a solution", async ({ visitor, page }) => {
  await visitor.write("a b\na\nb\n");
  await visitor.ask("Steps", "Step 1");
  await expect(page.locator("#figure-text")).toHaveText("a b");
  await visitor.ask("Next step", "Step 2");
  await expect(page.locator("#lines")).toHaveText("item a has 1 option take a");
  await expect(page.locator("#figure-text")).toHaveText("✓ a b");
  await visitor.ask("Play", "Step 5");
  await expect(page.locator("#lines")).toHaveText(/solution$/);
  await expect(page.locator("#play")).toHaveText("Play");
  await visitor.ask("Play", "The search is over: 1 solution");
});

test("Pause holds the steps", async ({ visitor, page }) => {
  await page.clock.install();
  await visitor.ask("Steps", "Step 1");
  await visitor.press("Play");
  await expect(visitor.headline).toHaveText(/^Step ([3-9]|\d\d+)$/);
  await visitor.press("Pause");
  await expect(page.locator("#answer")).toHaveAttribute("data-state", "idle");
  const held = await visitor.headline.textContent();
  await page.clock.runFor(5000);
  await expect(page.locator("#answer")).toHaveAttribute("data-state", "idle");
  expect(await visitor.headline.textContent()).toBe(held);
});

test("steps name the cell, the piece and the rule", async ({ visitor, page }) => {
  await visitor.write(tiling("1x2", "oo", 1));
  await visitor.ask("Steps", "Step 1");
  await visitor.ask("Next step", "Step 2");
  await expect(page.locator("#lines")).toHaveText("cell 1,1 has 1 option take A on 1,1 1,2");
  await visitor.pick("killer-sudoku");
  await visitor.ask("Steps", "Step 1");
  await visitor.ask("Next step", "Step 2");
  await expect(page.locator("#lines")).toHaveText(/^(the rule "[^@]+") has 1 option\stake an auxiliary option for \1$/);
});

test("a long count shows progress and an estimate, and a stop gives no count", async ({ visitor, page }) => {
  await visitor.write(ENDLESS);
  await visitor.ask("Count", "Working…");
  await expect(page.getByRole("progressbar")).toBeVisible();
  await expect(page.locator("#lines")).toContainText(/^solutions: .*\d.*\stime: .*$/);
  await visitor.ask("Stop", "Stopped without an answer");
  await visitor.pick("soma");
  await visitor.ask("Count", "11520 solutions");
});

test("a stopped optimisation says that its best is unproven", async ({ visitor, page }) => {
  await visitor.write('version = 1\nboard = "23x23"\n[[piece]]\nshape = "X5"\ncount = "max"\nmoves = "knight"\n');
  await visitor.ask("Solve", "Working…");
  await expect(page.locator("#caption")).toContainText("unproven");
  await visitor.ask("Stop", "Stopped without an answer");
  await expect(page.locator("#caption")).toContainText("unproven");
});

test("an edit takes the answer away, and ends a run", async ({ visitor, page }) => {
  await visitor.write(tiling("4x4", "domino", "any"));
  await visitor.ask("Heat map", "36 solutions");
  await visitor.editor.getByText("fill").click();
  await page.keyboard.type("x");
  expect(await page.locator("#answer").innerText()).not.toContain("36 solutions");
  expect(await page.getByRole("img", { name: "Heat map" }).count()).toBe(0);
  await visitor.write(ENDLESS);
  await visitor.ask("Count", "Working…");
  await visitor.write(tiling("2x2", "domino", 2));
  await expect(visitor.headline).toHaveText("Ready to solve");
});

test("running out of memory is a message, and the page goes on", async ({ visitor }) => {
  const text = tiling("700x700", "I100", "any");
  await visitor.write(text);
  await visitor.ask("Heat map", "Out of memory");
  expect(await visitor.download("Download")).toBe(text);
  await visitor.write(tiling("2x2", "domino", 2));
  await visitor.ask("Count", "2 solutions");
});
