import { expect } from "@playwright/test";

import { test, tiling, Visitor } from "./visitor";

const MINE = `# Mine: é, 😀\n${tiling("2x3", "domino", 3)}`;

test("a mistake is marked in its place, after wide characters and CRLF", async ({ visitor, page }) => {
  await visitor.open("faulty.toml", Buffer.from(`\ufeff${MINE}colour = 1\n`.replaceAll("\n", "\r\n")));
  await expect(visitor.headline).toHaveText("There is a mistake");
  await expect(page.locator(".cm-lintRange-error")).toHaveText("colour");
  await visitor.write("😀 é\n😀 é wrong\n", "DLX text");
  await expect(page.locator(".cm-lintRange-error")).toHaveText("wrong");
});

test("files are read in UTF-16 too, and others are refused", async ({ visitor }) => {
  const littleEndian = Buffer.from(`\ufeff${MINE}`, "utf16le");
  for (const bytes of [littleEndian, Buffer.from(littleEndian).swap16()]) {
    await visitor.pick("soma");
    await visitor.open("mine.txt", bytes);
    await expect(visitor.editor).toContainText("Mine");
    expect(await visitor.download("Download")).toBe(MINE);
    await visitor.ask("Count", "3 solutions");
  }
  await visitor.open("photo.png", Buffer.from([0x89, 0x50, 0x4e, 0x47, 0]));
  await expect(visitor.notice).toContainText("Cannot open photo.png");
  await expect(visitor.editor).toContainText("Mine");
});

test("a link carries the text to another browser, where a reload keeps later edits", async ({ visitor, browser }) => {
  await visitor.write(MINE);
  const other = new Visitor(await browser.newPage());
  await other.page.goto(await visitor.share());
  await expect(other.editor).toContainText("Mine");
  expect(await other.download("Download")).toBe(MINE);
  await other.write(`${MINE}# Later`);
  await other.page.reload();
  await expect(other.editor).toContainText("Later");
  await other.page.close();
});

test("a damaged link is a message", async ({ visitor, page }) => {
  const link = await visitor.share();
  await visitor.write(MINE);
  for (const damaged of [link.slice(0, -5), link.replace(/(.)(.{30})$/, "$2$1"), `${link}%`]) {
    await page.goto(damaged);
    await expect(visitor.notice).toContainText("damaged");
    await expect(visitor.editor).toContainText("Mine");
    await visitor.press("Dismiss");
  }
});

test("the visitor's text outlives an example, a file, a link and a painting", async ({ visitor, page }) => {
  const link = await visitor.share();
  await visitor.write(MINE);
  await page.getByLabel("Name").fill("my own");
  const replacements = [
    () => visitor.pick("soma"),
    () => visitor.open("other.dlx", Buffer.from("a\na\n")),
    () => page.goto(link),
    () => visitor.press("Paint a board"),
  ];
  for (const replace of replacements) {
    await replace();
    await expect(visitor.notice).toContainText("“my own” is kept");
    await visitor.pick("my own");
    expect(await visitor.download("Download")).toBe(MINE);
  }
});

test("two tabs that change one draft keep both versions", async ({ visitor, context }) => {
  await visitor.write(MINE);
  const other = new Visitor(await context.newPage());
  await other.page.goto("./");
  await expect.poll(() => other.drafts()).toEqual(["Mine: é, 😀"]);
  await other.pick("calendar");
  await other.write("# Second");
  await expect.poll(() => other.drafts()).toEqual(["Mine: é, 😀", "Second"]);
  await visitor.write("# First");
  await expect.poll(() => visitor.drafts()).toEqual(["First", "Second"]);
});

test("a text that cannot be stored is not replaced unasked", async ({ visitor, page }) => {
  await page.evaluate(() => {
    Storage.prototype.setItem = () => {
      throw new DOMException("the storage is full", "QuotaExceededError");
    };
  });
  await visitor.write(MINE);
  await expect(visitor.notice).toContainText("cannot store");
  // Playwright declines the question.
  await visitor.pick("soma");
  await expect(visitor.editor).toContainText("Mine");
});

test("markup in a text or its name stays text", async ({ visitor, page }) => {
  const markup = "<i>x</i>";
  await visitor.open("<i>.toml", Buffer.from(`# ${markup}\nversion = 1\nboard = "1x1"\n[[piece]]\nname = "<i>&"\n`));
  await expect(page.getByLabel("Name")).toHaveValue("<i>");
  await visitor.ask("Solve", "Solution 1");
  expect(await visitor.download("Download SVG")).toContain("&lt;i&gt;&amp;");
  await visitor.write(`| ${markup}\n${markup}\n${markup}\n`, "DLX text");
  await visitor.ask("Solve", "Solution 1");
  await expect(page.locator("#figure-text")).toHaveText(markup);
  await visitor.press("Gallery");
  await expect(page.locator("#drafts small")).toHaveText(markup);
  await expect(page.locator("i")).toHaveCount(0);
});
