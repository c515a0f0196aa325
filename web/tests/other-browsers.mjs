// Runs the main flows on web/dist in Firefox and WebKitGTK. Playwright drives only its own builds of those, so this
// speaks WebDriver BiDi to Firefox and WebDriver to WebKit.
// Usage: node --experimental-websocket web/tests/other-browsers.mjs [firefox|webkit]

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { preview } from "vite";

const DRIVER_PORT = 4819;
const PATIENCE_MILLISECONDS = 60_000;
const CONTROL = "\uE009";
const AMBIGUOUS_SUDOKU = "............3.5..1..18.64....81.29..7.......8..67.82....26.95..8..2.3..9..5.1.3..";

async function eventually(attempt) {
  for (const start = Date.now(); ; await sleep(100)) {
    try {
      return await attempt();
    } catch (error) {
      if (Date.now() - start > PATIENCE_MILLISECONDS) throw error;
    }
  }
}

/** Gives the function that ends the program together with its children. */
function launch(program, ...flags) {
  const child = spawn(program, flags, { stdio: "ignore", detached: true });
  return async () => {
    process.kill(-child.pid);
    await once(child, "exit");
  };
}

async function firefox() {
  const profile = mkdtempSync(join(tmpdir(), "dlx-firefox-"));
  const end = launch("firefox-esr", "--headless", "--profile", profile, `--remote-debugging-port=${DRIVER_PORT}`);
  const socket = await eventually(async () => {
    const opening = new WebSocket(`ws://127.0.0.1:${DRIVER_PORT}/session`);
    const [event] = await Promise.race([once(opening, "open"), once(opening, "error")]);
    return event.type === "open" ? opening : assert.fail("Firefox does not listen");
  });
  const send = async (method, params) => {
    socket.send(JSON.stringify({ id: 1, method, params }));
    const { result, message } = JSON.parse((await once(socket, "message"))[0].data);
    return result ?? assert.fail(message);
  };
  const { capabilities } = await send("session.new", { capabilities: {} });
  const { context } = await send("browsingContext.create", { type: "tab" });
  return {
    version: capabilities.browserVersion,
    goto: (url) => send("browsingContext.navigate", { context, url, wait: "complete" }),
    perform: (source) => send("input.performActions", { context, actions: [source] }),
    evaluate: async (code) => {
      const call = { expression: `JSON.stringify(${code})`, target: { context }, awaitPromise: false };
      const { result, exceptionDetails } = await send("script.evaluate", call);
      return result ? JSON.parse(result.value) : assert.fail(exceptionDetails.text);
    },
    close: () => end().then(() => rmSync(profile, { recursive: true, maxRetries: 10 })),
  };
}

async function webkit() {
  const close = launch("xvfb-run", "-a", "-s", "-screen 0 1280x900x24", "WebKitWebDriver", `--port=${DRIVER_PORT}`);
  const post = async (path, body) => {
    const request = { method: "POST", body: JSON.stringify(body) };
    const response = await fetch(`http://127.0.0.1:${DRIVER_PORT}/session${path}`, request);
    const { value } = await response.json();
    return response.ok ? value : assert.fail(`${value.error}: ${value.message}`);
  };
  const { sessionId, capabilities } = await eventually(() => post("", { capabilities: {} }));
  return {
    version: capabilities.browserVersion,
    goto: (url) => post(`/${sessionId}/url`, { url }),
    perform: (source) => post(`/${sessionId}/actions`, { actions: [source] }),
    evaluate: (code) => post(`/${sessionId}/execute/sync`, { script: `return ${code}`, args: [] }),
    close,
  };
}

/** The code by which the page finds an element. */
function element(selector) {
  return `document.querySelector(${JSON.stringify(selector)})`;
}

/** The actions that hold these keys down together, and let them go. */
function chord(...keys) {
  const downs = keys.map((value) => ({ type: "keyDown", value }));
  return [...downs, ...keys.toReversed().map((value) => ({ type: "keyUp", value }))];
}

async function runFlows({ goto, perform, evaluate }, address) {
  const see = (code, expected) => eventually(async () => assert.equal(await evaluate(code), expected));
  const seeHeadline = (headline) => see(`${element("#headline")}.textContent`, headline);
  const seePainted = (cells) => see(`document.querySelectorAll("#board [aria-checked=true]").length`, cells);
  const moveTo = async (selector) => {
    await evaluate(`${element(selector)}.scrollIntoView({ block: "nearest", inline: "nearest" }) ?? null`);
    const { x, y, width, height } = await evaluate(`${element(selector)}.getBoundingClientRect().toJSON()`);
    return { type: "pointerMove", x: Math.round(x + width / 2), y: Math.round(y + height / 2), duration: 0 };
  };
  const drag = async (from, to) => {
    const [down, up] = ["pointerDown", "pointerUp"].map((type) => ({ type, button: 0 }));
    await perform({ type: "pointer", id: "mouse", actions: [await moveTo(from), down, await moveTo(to), up] });
  };
  const click = (selector) => drag(selector, selector);
  const type = (text) => perform({ type: "key", id: "keys", actions: [...text].flatMap((key) => chord(key)) });
  const shortcut = (key) => perform({ type: "key", id: "keys", actions: chord(CONTROL, key) });
  const ask = (action, headline) => click(`[data-action=${action}]`).then(() => seeHeadline(headline));

  await goto(address);
  await seeHeadline("Solution 1");
  await see(`${element("#picture")}.naturalWidth > 0`, true);
  await ask("count", "7 solutions");
  await ask("step", "Step 1");
  await click("#play");
  await see(`/^Step ([3-9]|\\d\\d)/.test(${element("#headline")}.textContent)`, true);
  await click("#play");
  await see(`${element("#play")}.textContent`, "Play");

  await click("#new");
  await type(AMBIGUOUS_SUDOKU);
  await ask("unique", "More than one solution");
  await ask("generate", "A puzzle with exactly one solution");
  await ask("unique", "Exactly one solution");
  await ask("read", "Unsolved");
  await click("#undo");
  await ask("unique", "More than one solution");

  await click("#paint");
  await drag("#Board-0-0", "#Board-0-7");
  await seePainted(52);
  await shortcut("z");
  await seePainted(60);
  await click("#rows");
  await shortcut("a");
  await type("2");
  await click("#pick-pentominoes");
  await click("#add-piece");
  await drag("#Piece-1-0-0", "#Piece-1-0-3");
  await click("#pick-O4");
  await ask("count", "No solution");
  await click("#pick-I4");
  await click("#remove-0");
  await ask("count", "5 solutions");

  await click("#share");
  const link = await eventually(() => evaluate(`${element("#notice input")}.value`));
  await goto(`${address}?again`);
  await seePainted(16);
  await click("#show-gallery");
  await see(`document.querySelectorAll("#drafts time").length`, 2);
  await click("#close-gallery");
  await click("#new");
  await goto(link);
  await seeHeadline("Solution 1");
  await see(`${element("#painter")}.hidden`, false);
  await ask("count", "5 solutions");
}

const server = await preview({ root: fileURLToPath(new URL("..", import.meta.url)), preview: { port: 4818 } });
for (const start of [firefox, webkit].filter(({ name }) => name === (process.argv[2] ?? name))) {
  const browser = await start();
  try {
    await runFlows(browser, server.resolvedUrls.local[0]);
    console.log(`${start.name} ${browser.version}: passed`);
  } finally {
    await browser.close();
  }
}
await server.close();
