import { randomBytes } from "node:crypto";
import { expect } from "@playwright/test";

import { test, tiling, Visitor } from "./visitor";

const MINE = `# Mine: é, 😀\n${tiling("2x3", "domino", 3)}`;

/** Random comments hardly compress, so their link is about as long as they are. */
function noise(bytes: number): string {
  return randomBytes(bytes).toString("base64").replace(/.{1,80}/g, "| $&\n");
}

test("a mistake is marked in its place, after wide characters and CRLF", async ({ visitor, page }) => {
  await visitor.open("faulty.toml", Buffer.from(`\ufeff${MINE}colour = 1\n`.replaceAll("\n", "\r\n")));
  await expect(visitor.headline).toHaveText("There is a mistake");
  await expect(page.locator(".cm-lintRange-error")).toHaveText("colour");
  await visitor.write("😀 é\n😀 é wrong\n");
  await expect(page.locator(".cm-lintRange-error")).toHaveText("wrong");
});

test("the mistakes of several tables are marked at once", async ({ visitor, page }) => {
  await visitor.write('version = 1\nboard = "2x2"\n[[piece]]\nshap = "o"\n[[rule]]\nsun = 1\n');
  await expect(page.locator(".cm-lintRange-error")).toHaveText(["shap", "sun"]);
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
  await visitor.retype("Name", "my own");
  const replacements = [
    () => visitor.pick("soma"),
    () => visitor.open("other.dlx", Buffer.from("a\na\n")),
    () => page.goto(link),
    () => visitor.press("Paint a board"),
    () => visitor.press("New"),
  ];
  for (const replace of replacements) {
    await replace();
    await expect(visitor.notice).toContainText("“my own” is kept");
    await visitor.pick("my own");
    expect(await visitor.download("Download")).toBe(MINE);
  }
});

test("Undo and Redo bring a text back, which is read in its own notation", async ({ visitor, page }) => {
  await visitor.open("mine.toml", Buffer.from(MINE));
  await expect(visitor.editor).toContainText("Mine");
  await visitor.write("| Pasted\na\na\n");
  await visitor.ask("Count", "1 solution");
  await page.keyboard.press("ControlOrMeta+z");
  await expect(page.locator(".tok-comment")).toHaveText("# Mine: é, 😀");
  await visitor.ask("Count", "3 solutions");
  expect(await visitor.drafts()).toEqual(["Mine: é, 😀"]);
  await visitor.press("Redo");
  await visitor.ask("Count", "1 solution");
});

test("New gives an empty editor to type into, and keeps the text before it", async ({ visitor, page }) => {
  await visitor.write(MINE);
  await visitor.press("New");
  await expect(visitor.headline).toHaveText("Type or paste a puzzle");
  await page.keyboard.type("| Typed\na b\na\nb\na b");
  await visitor.ask("Count", "2 solutions");
  expect(await visitor.drafts()).toEqual(["Typed", "Mine: é, 😀"]);
});

test("files that are dropped anywhere are opened, and leave the text whole", async ({ visitor, page }) => {
  await visitor.write(MINE);
  await visitor.drop(visitor.editor, ["../examples/soma.toml"]);
  await expect(page.getByLabel("Name")).toHaveValue("soma");
  await visitor.drop(visitor.headline, ["src", "../examples/akari.toml", "../examples/lits.toml"]);
  await expect(visitor.notice).toContainText("Cannot open src");
  await expect(page.getByLabel("Name")).toHaveValue("lits");
  await page.getByRole("img", { name: "Solution 1" }).dragTo(visitor.headline);
  expect(await visitor.drafts()).toHaveLength(4);
  await visitor.pick("calendar");
  expect(await visitor.download("Download")).toBe(MINE);
});

test("Share offers a long link that opens, and refuses a longer one", async ({ visitor, browser }) => {
  const long = noise(700_000);
  await visitor.open("long.dlx", Buffer.from(long));
  await expect(visitor.page.getByLabel("Name")).toHaveValue("long");
  const other = new Visitor(await browser.newPage());
  await other.page.goto(await visitor.share());
  await expect(other.page.getByLabel("Name")).toHaveValue("long");
  expect(await other.download("Download")).toBe(long);
  await other.page.close();
  await visitor.open("longer.dlx", Buffer.from(noise(1_700_000)));
  await expect(visitor.page.getByLabel("Name")).toHaveValue("longer");
  await visitor.press("Share");
  await expect(visitor.notice).toContainText("too long for a link");
});

test("any change takes the offered link away", async ({ visitor, page }) => {
  const changes = [
    () => visitor.type("x"),
    () => visitor.retype("Name", "mine"),
    () => visitor.press("Paint a board"),
    () => visitor.press("Erase all"),
  ];
  for (const change of changes) {
    expect(await visitor.share()).toContain("#puzzle=");
    await change();
    await expect(page.getByRole("textbox", { name: "Link" })).toBeHidden();
  }
});

test("markup in a text or its name stays text", async ({ visitor, page }) => {
  const markup = "<i>x</i>";
  await visitor.open("<i>.toml", Buffer.from(`# ${markup}\nversion = 1\nboard = "1x1"\n[[piece]]\nname = "<i>&"\n`));
  await expect(page.getByLabel("Name")).toHaveValue("<i>");
  await visitor.ask("Solve", "Solution 1");
  expect(await visitor.download("Download SVG")).toContain("&lt;i&gt;&amp;");
  await visitor.write(`| ${markup}\n${markup}\n${markup}\n`);
  await visitor.ask("Solve", "Solution 1");
  await expect(page.locator("#figure-text")).toHaveText(markup);
  await visitor.press("Gallery");
  await expect(page.locator("#drafts small")).toHaveText(markup);
  await expect(page.locator("i")).toHaveCount(0);
});
