// Runs the solver off the page's thread. The solver posts its own messages.

import load, { answer } from "../wasm/dlx_web.js";
import type { Message, Request } from "./protocol";
import { isPuzzleFile } from "./source";

const loaded = load();

addEventListener("message", async ({ data: { action, number, text } }: MessageEvent<Request>) => {
  try {
    await loaded;
    answer(action, isPuzzleFile(text), number, text);
  } catch (error) {
    postMessage(JSON.stringify({ kind: "trap", description: String(error) } satisfies Message));
  }
});
