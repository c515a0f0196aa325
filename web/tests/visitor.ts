// What a visitor does on the page. Every test also fails on an error of a script, or on a request to another host.

import { readFile } from "node:fs/promises";
import { resolve } from "node:path";
import { test as base, expect, type Locator, type Page } from "@playwright/test";

export function tiling(board: string, shape: string, count: number | string): string {
  const piece = `[[piece]]\nshape = "${shape}"\ncount = ${JSON.stringify(count)}\n`;
  return `version = 1\nboard = "${board}"\nfill = true\n${piece}`;
}

export class Visitor {
  readonly headline: Locator;
  readonly editor: Locator;
  readonly notice: Locator;
  readonly draftWarning: Locator;

  constructor(readonly page: Page) {
    this.headline = page.locator("#headline");
    this.editor = page.getByRole("textbox", { name: "Text of the puzzle" });
    this.notice = page.getByRole("alert");
    this.draftWarning = page.locator("#draft-warning");
  }

  async press(name: string): Promise<void> {
    await this.page.getByRole("button", { name, exact: true }).click();
  }

  async ask(button: string, headline: string | RegExp): Promise<void> {
    await this.press(button);
    await expect(this.headline).toHaveText(headline);
  }

  async write(text: string): Promise<void> {
    await this.editor.press("ControlOrMeta+a");
    await this.page.keyboard.insertText(text);
  }

  /** Pastes over the text from the clipboard. */
  async paste(text: string): Promise<void> {
    await this.page.context().grantPermissions(["clipboard-write"]);
    await this.page.evaluate((copied) => navigator.clipboard.writeText(copied), text);
    await this.editor.press("ControlOrMeta+a");
    await this.editor.press("ControlOrMeta+v");
  }

  cell(grid: string, row: number, column: number): Locator {
    const name = `row ${row}, column ${column}`;
    return this.page.getByRole("group", { name: grid, exact: true }).getByRole("checkbox", { name, exact: true });
  }

  paintedCells(grid = "Board"): Locator {
    return this.page.getByRole("group", { name: grid, exact: true }).getByRole("checkbox", { checked: true });
  }

  /** Types over a field key by key, and leaves the cursor in it. */
  async retype(label: string, text: string | number): Promise<void> {
    await this.page.getByLabel(label, { exact: true }).press("ControlOrMeta+a");
    await this.page.keyboard.type(String(text));
  }

  /** Types key by key at the end of the first line, which the gallery shows if it is a comment. */
  async type(text: string): Promise<void> {
    await this.editor.press("ControlOrMeta+Home");
    await this.editor.press("End");
    await this.page.keyboard.type(text);
  }

  async openTab(address = "./"): Promise<Visitor> {
    const other = new Visitor(await this.page.context().newPage());
    await other.page.goto(address);
    return other;
  }

  async delete(name: string): Promise<void> {
    await this.press("Gallery");
    this.page.once("dialog", (dialog) => dialog.accept());
    await this.press(`Delete ${name}`);
    await this.press("Close");
  }

  /** Drops files from the desktop on the middle of an element. Only the browser's own protocol can do that. */
  async drop(target: Locator, paths: string[]): Promise<void> {
    const files = paths.map((path) => resolve(path));
    const { x, y, width, height } = (await target.boundingBox())!;
    const drag = { x: x + width / 2, y: y + height / 2, data: { items: [], files, dragOperationsMask: 1 } };
    const browser = await this.page.context().newCDPSession(this.page);
    for (const type of ["dragEnter", "dragOver", "drop"] as const) {
      await browser.send("Input.dispatchDragEvent", { type, ...drag });
    }
  }

  async pick(name: string): Promise<void> {
    await this.press("Gallery");
    await this.page.locator(".card", { has: this.page.getByText(name, { exact: true }) }).first().click();
  }

  /** The first comment of each draft, newest first. What another tab stores takes a moment to show here. */
  async drafts(): Promise<string[]> {
    await this.press("Gallery");
    const comments = await this.page.locator("#drafts small").allTextContents();
    await this.press("Close");
    return comments;
  }

  async open(name: string, buffer: Buffer): Promise<void> {
    const [chooser] = await Promise.all([this.page.waitForEvent("filechooser"), this.press("Open")]);
    await chooser.setFiles({ name, mimeType: "text/plain", buffer });
  }

  async download(button: string): Promise<string> {
    const [download] = await Promise.all([this.page.waitForEvent("download"), this.press(button)]);
    return readFile(await download.path(), "utf8");
  }

  async share(): Promise<string> {
    await this.press("Share");
    return this.page.getByRole("textbox", { name: "Link" }).inputValue();
  }
}

export const test = base.extend<{ visitor: Visitor }>({
  visitor: async ({ page, context, baseURL }, use) => {
    const faults: string[] = [];
    context.on("weberror", (fault) => faults.push(fault.error().message));
    context.on("console", (message) => message.type() === "error" && faults.push(message.text()));
    context.on("request", (request) => {
      if (!request.url().startsWith("blob:") && !request.url().startsWith(baseURL!)) faults.push(request.url());
    });
    await page.goto("./");
    await use(new Visitor(page));
    expect(faults).toEqual([]);
  },
});
