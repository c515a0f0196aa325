// Visitors hold drafts and links in format 1. The released page wrote those in format-1.json, so they must not change.

import { expect } from "@playwright/test";

import stored from "./format-1.json" with { type: "json" };
import { test, tiling } from "./visitor";

const DOMINOES = `# Mine: é, 😀\n${tiling("2x3", "domino", 3)}`;

test("a link in format 1 opens whole", async ({ visitor, page }) => {
  await page.goto(`./${stored.fragment}`);
  await expect(page.getByLabel("Name")).toHaveValue("dominoes é");
  expect(await visitor.download("Download")).toBe(DOMINOES);
  await visitor.ask("Count", "3 solutions");
});

test("a tab and drafts in format 1 open whole, and are edited in place", async ({ visitor, page }) => {
  await page.evaluate(({ local, session }) => {
    for (const [key, value] of Object.entries(local)) localStorage.setItem(key, value);
    for (const [key, value] of Object.entries(session)) sessionStorage.setItem(key, value);
  }, stored);
  await page.reload();
  expect(await visitor.download("Download")).toBe(DOMINOES);
  await visitor.type("!");
  await visitor.pick("letters");
  expect(await visitor.download("Download")).toBe("| Letters\na b\na\nb\na b\n");
  await visitor.ask("Count", "2 solutions");
  await visitor.pick("my-board");
  await expect(page.getByLabel("Columns")).toHaveValue("4");
  await expect(visitor.paintedCells()).toHaveCount(8);
  await visitor.ask("Count", "5 solutions");
  await visitor.cell("Board", 1, 1).click();
  await visitor.ask("Count", "No solution");
  expect(await visitor.drafts()).toEqual(["Mine: é, 😀!", "Letters", ""]);
});
