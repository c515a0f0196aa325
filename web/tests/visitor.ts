// What a visitor does on the page. Every test also fails on an error of a script, or on a request to another host.

import { readFile } from "node:fs/promises";
import { test as base, expect, type Locator, type Page } from "@playwright/test";

export function tiling(board: string, shape: string, count: number | string): string {
  const piece = `[[piece]]\nshape = "${shape}"\ncount = ${JSON.stringify(count)}\n`;
  return `version = 1\nboard = "${board}"\nfill = true\n${piece}`;
}

export class Visitor {
  readonly headline: Locator;
  readonly editor: Locator;
  readonly notice: Locator;

  constructor(readonly page: Page) {
    this.headline = page.locator("#headline");
    this.editor = page.getByRole("textbox", { name: "Text of the puzzle" });
    this.notice = page.getByRole("alert");
  }

  async press(name: string): Promise<void> {
    await this.page.getByRole("button", { name, exact: true }).click();
  }

  async ask(button: string, headline: string | RegExp): Promise<void> {
    await this.press(button);
    await expect(this.headline).toHaveText(headline);
  }

  async write(text: string, format = "Puzzle file"): Promise<void> {
    await this.page.getByLabel("Format").selectOption(format);
    await this.editor.press("ControlOrMeta+a");
    await this.page.keyboard.insertText(text);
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
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
    context.on("request", (request) => {
      if (!request.url().startsWith("blob:") && !request.url().startsWith(baseURL!)) faults.push(request.url());
    });
    await page.goto("./");
    await use(new Visitor(page));
    expect(faults).toEqual([]);
  },
});
