import { expect, type Page } from "@playwright/test";

import { test, type Visitor } from "./visitor";

async function openMine(visitor: Visitor, rest = "a\na\n"): Promise<void> {
  await visitor.open("mine.dlx", Buffer.from(`| Mine\n${rest}`));
  await expect(visitor.editor).toContainText("Mine");
}

/** Takes all the room that is left, with a draft called "ballast". */
async function fillStorage(page: Page): Promise<void> {
  await page.evaluate(() => {
    let text = "| Ballast\n";
    for (let length = 1 << 23; length >= 1; length /= 2) {
      const longer = text + "x".repeat(length);
      try {
        localStorage.setItem("dlx-draft-0", JSON.stringify({ name: "ballast", format: "dlx", text: longer }));
        text = longer;
      } catch {
        // The next, shorter addition may still fit.
      }
    }
  });
}

test("an edit that passes through the text of another draft leaves that draft alone", async ({ visitor }) => {
  const days = [];
  for (const [tab, day] of [[visitor, "1"], [visitor, "15"], [await visitor.openTab(), "16"]] as const) {
    await tab.press("Gallery");
    await tab.page.locator("#examples").getByText("calendar", { exact: true }).click();
    await tab.editor.getByText('"6"').dblclick();
    await tab.page.keyboard.type(day);
    days.unshift(day);
    await tab.press("Gallery");
    await expect(tab.page.locator("#drafts code")).toContainText(days.map((each) => `"Oct", "${each}"]`));
    await tab.press("Close");
  }
});

test("a link or a file that equals a draft takes no room, and its edits spare that draft", async ({ visitor }) => {
  await openMine(visitor);
  const other = await visitor.openTab(await visitor.share());
  await expect(other.editor).toContainText("Mine");
  await other.page.reload();
  expect(await other.drafts()).toEqual(["Mine"]);
  await other.type(" by link");
  await visitor.pick("soma");
  await openMine(visitor);
  await visitor.type(" by file");
  await expect.poll(() => visitor.drafts()).toEqual(["Mine by file", "Mine by link", "Mine"]);
});

test("a large text stays one draft while it is named, edited and reloaded", async ({ visitor, page }) => {
  await openMine(visitor, `| ${"x".repeat(77)}\n`.repeat(10_000));
  await visitor.retype("Name", "my large puzzle");
  await visitor.type(" once");
  await page.reload();
  await visitor.type(" more");
  expect(await visitor.drafts()).toEqual(["Mine once more"]);
  await visitor.pick("my large puzzle");
  await visitor.type("!");
  expect(await visitor.drafts()).toEqual(["Mine once more!"]);
});

test("two tabs that change one draft keep both versions", async ({ visitor }) => {
  await openMine(visitor);
  const other = await visitor.openTab();
  await other.pick("mine");
  await other.type(" second");
  await expect.poll(() => other.drafts()).toEqual(["Mine", "Mine second"]);
  await visitor.type(" first");
  await expect.poll(() => visitor.drafts()).toEqual(["Mine first", "Mine second"]);
});

test("a tab that was away keeps its version of a draft that has changed", async ({ visitor, page }) => {
  await openMine(visitor);
  await page.goto("icon.svg");
  const other = await visitor.openTab();
  await other.pick("mine");
  await other.type(" changed");
  await page.goBack();
  await expect.poll(() => visitor.drafts()).toEqual(["Mine", "Mine changed"]);
});

test("a deleted draft does not come back from another tab", async ({ visitor, page }) => {
  await openMine(visitor);
  const other = await visitor.openTab();
  await visitor.press("Gallery");
  await other.delete("mine");
  await expect(page.getByText("Your puzzles")).toBeHidden();
  await page.reload();
  await expect(visitor.draftWarning).toContainText("was deleted");
  await visitor.pick("soma");
  expect(await visitor.drafts()).toEqual([]);
});

test("an edit of a deleted text is stored", async ({ visitor }) => {
  await openMine(visitor);
  await visitor.delete("mine");
  await expect(visitor.draftWarning).toContainText("was deleted");
  await visitor.type(" again");
  await expect(visitor.draftWarning).toBeEmpty();
  expect(await visitor.drafts()).toEqual(["Mine again"]);
});

test("a text without room is warned of, and not replaced unasked, until room is made", async ({ visitor, page }) => {
  await openMine(visitor);
  await fillStorage(page);
  await visitor.type(" grows");
  await visitor.share();
  await visitor.press("Dismiss");
  await expect(visitor.draftWarning).toContainText("cannot store");
  // Playwright declines the question.
  await visitor.pick("soma");
  await expect(visitor.editor).toContainText("Mine grows");
  await visitor.delete("ballast");
  await expect(visitor.draftWarning).toBeEmpty();
  expect(await visitor.drafts()).toEqual(["Mine grows"]);
});

test("a text without room is guarded across a reload", async ({ visitor, page }) => {
  await fillStorage(page);
  await openMine(visitor);
  const questions: string[] = [];
  page.on("dialog", (dialog) => {
    questions.push(dialog.type());
    return dialog.accept();
  });
  await page.reload();
  expect(questions).toEqual(["beforeunload"]);
  await expect(visitor.draftWarning).toContainText("cannot store");
  await (await visitor.openTab()).delete("ballast");
  await expect.poll(() => visitor.drafts()).toEqual(["Mine"]);
});

test("the first draft asks for persistent storage, and the gallery does not promise it", async ({ visitor, page }) => {
  let requests = 0;
  await page.exposeFunction("refusePersistence", () => {
    requests += 1;
    return false;
  });
  await page.addInitScript("navigator.storage.persist = () => refusePersistence()");
  await page.reload();
  await visitor.pick("soma");
  expect(requests).toBe(0);
  await visitor.type(" mine");
  await visitor.press("Gallery");
  await expect(page.getByText("may erase them")).toBeVisible();
  expect(requests).toBe(1);
});

test("a draft shows when it was started", async ({ visitor, page }) => {
  await page.clock.setFixedTime(new Date(2030, 2, 4, 17, 5));
  await openMine(visitor);
  await visitor.press("Gallery");
  await expect(page.locator("#drafts time")).toHaveText(/^Mar 4, 2030, 5:05\sPM$/);
});
