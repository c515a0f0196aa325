import { expect } from "@playwright/test";

import { test, tiling } from "./visitor";

test("Tab goes through the puzzle and then its answer, as they are laid out", async ({ visitor, page }) => {
  for (const [width, axis] of [[1280, "x"], [390, "y"]] as const) {
    await page.setViewportSize({ width, height: 720 });
    await visitor.editor.focus();
    await page.keyboard.press("Tab");
    await page.keyboard.press("Tab");
    const solve = page.getByRole("button", { name: "Solve", exact: true });
    await expect(solve).toBeFocused();
    expect((await solve.boundingBox())![axis]).toBeGreaterThan((await page.locator("#editor").boundingBox())![axis]);
  }
});

test.describe("on a phone", () => {
  test.use({ viewport: { width: 375, height: 667 }, hasTouch: true, isMobile: true });

  test("a tap paints, and a swipe scrolls", async ({ visitor, page, context }) => {
    await page.getByRole("button", { name: "Paint a board" }).tap();
    await visitor.cell("Board", 1, 1).tap();
    await expect(visitor.paintedCells()).toHaveCount(59);
    const { x, y } = (await visitor.cell("Board", 7, 3).boundingBox())!;
    // Only the browser's own protocol can swipe.
    const browser = await context.newCDPSession(page);
    for (const [right, up] of [[12, 0], [0, 12]]) {
      for (let step = 0; step <= 10; step++) {
        const touchPoints = [{ x: x + 5 + right * step, y: y + 5 - up * step }];
        await browser.send("Input.dispatchTouchEvent", { type: step ? "touchMove" : "touchStart", touchPoints });
      }
      await browser.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
    }
    await expect(page.locator("#painter")).not.toHaveJSProperty("scrollTop", 0);
    await expect(visitor.paintedCells()).toHaveCount(59);
  });

  test("the board and the words of its answer share the first screen", async ({ visitor, page }) => {
    await page.getByRole("button", { name: "Paint a board" }).tap();
    await expect(visitor.headline).toHaveText("Solution 1");
    await expect(visitor.cell("Board", 8, 8)).toBeInViewport({ ratio: 0.9 });
    await expect(visitor.headline).toBeInViewport({ ratio: 1 });
  });

  test("a long count stays on one line", async ({ visitor, page }) => {
    await visitor.write(tiling("12x12", "domino", "any"));
    await visitor.ask("Solve", "Solution 1");
    const line = (await visitor.headline.boundingBox())!.height;
    await page.getByRole("button", { name: "Count", exact: true }).tap();
    await expect(visitor.headline).toHaveText("53060477521960000 solutions");
    expect((await visitor.headline.boundingBox())!.height).toBe(line);
  });

  test("nothing needs sideways scrolling", async ({ visitor, page }) => {
    await page.setViewportSize({ width: 320, height: 640 });
    await visitor.press("Paint a board");
    await visitor.ask("Solve", "Solution 1");
    await expect(page.locator("html")).toHaveJSProperty("scrollWidth", 320);
    await visitor.pick("killer-sudoku");
    await visitor.ask("Steps", "Step 1");
    await expect(page.locator("html")).toHaveJSProperty("scrollWidth", 320);
  });
});
