import { expect } from "@playwright/test";

import { test } from "./visitor";

const BOARD = 'board = "4x4"';
const DIGITS = '[[piece]]\nname = "1..4"\ncount = "any"';
const ROOK = '[[piece]]\nmoves = "rook"';
const TILE = '[[piece]]\nsides = "abab"';
const REGIONS = 'regions = "AABB\\nAABB\\nCCDD\\nCCDD"';
const CLUES = 'around = "1...\\n..2.\\n....\\n...."';

/** The lines that a key cannot do without, by its table and its name. */
const COMPANIONS: Record<string, string | undefined> = {
  "puzzle optional": "fill = true",
  "puzzle per_region": REGIONS,
  "puzzle without": '[[piece]]\nshape = "tetrominoes"',
  "puzzle dominate": ROOK,
  "puzzle walls": ROOK,
  "puzzle rim": TILE,
  "puzzle mates": TILE,
  "piece marks": 'shape = "domino"',
  "piece may_attack": 'moves = "rook"',
  "piece sizes": 'shape = "rectangles"',
  "piece seeds": 'shape = "rectangles"',
  "piece symmetric": 'shape = "rectangles"\nseeds = "A...\\n....\\n....\\n...."',
  "rule over": "distinct = true",
  "rule around": 'moves = "king"',
  "rule moves": CLUES,
  "rule until": `${CLUES}\nmoves = "rook"`,
  "rule of": "count = 2",
  "rule difference": 'over = ["1,1", "1,2"]',
  "rule quotient": 'over = ["1,1", "1,2"]',
  "links moves": "cross = true",
};

function fileAround(table: string, example: string): string {
  const key = example.split(" ")[0];
  const lines = `${example}\n${COMPANIONS[`${table} ${key}`] ?? (table === "rule" ? 'over = "rows"' : "")}`;
  if (table === "piece") return `version = 1\n${BOARD}\n${REGIONS}\n[[piece]]\n${lines}`;
  if (table === "rule") return `version = 1\n${BOARD}\n${DIGITS}\n[[rule]]\n${lines}`;
  if (table === "links") return `version = 1\n${BOARD}\n[links]\n${lines}`;
  const required = ["version = 1", BOARD].filter((line) => !line.startsWith(`${key} `));
  return [...required, lines, DIGITS].join("\n");
}

for (const table of ["puzzle", "piece", "rule", "links"]) {
  test(`the solver accepts each example that the help gives for ${table}`, async ({ visitor, page }) => {
    await page.getByText("Help: the keys").click();
    await expect(page.locator(`#help-${table}`)).toBeVisible();
    const examples = await page.locator(`#help-${table} dt`).allTextContents();
    expect(examples.length).toBeGreaterThan(5);
    for (const example of examples) {
      await visitor.write(fileAround(table, example));
      await expect(visitor.headline).toHaveText(/^(Ready|There is|This cannot)/);
      const notes = await page.locator("#notes").textContent();
      expect.soft(await visitor.headline.textContent(), `${example}: ${notes}`).toBe("Ready to solve");
    }
  });
}
