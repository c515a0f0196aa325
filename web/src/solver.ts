// A worker that answers one request at a time. A run cannot be interrupted, so stopping it ends the worker.

import { blankReply, type Message, type Reply, type Request, type Update } from "./protocol";

/** Rust aborts with `unreachable` when it cannot allocate. A panic does too, but is reported before that. */
const OUT_OF_MEMORY = /unreachable|out of memory/i;

export class Solver {
  #worker?: Worker;
  #listener?: (message: Message) => void;

  get isBusy(): boolean {
    return this.#listener !== undefined;
  }

  /** Takes the place of any request that is running. Nothing more is heard of a request once it is stopped. */
  ask(request: Request, onReply: (reply: Reply) => void, onUpdate?: (update: Update) => void): void {
    this.stop();
    this.#listener = (message) => {
      if (message.kind === "progress" || message.kind === "improved") {
        onUpdate?.(message);
      } else if (message.kind === "reply") {
        this.#listener = undefined;
        onReply(message);
      } else {
        this.stop();
        onReply(failure(message.description, message.kind === "trap" && OUT_OF_MEMORY.test(message.description)));
      }
    };
    this.#worker ??= this.#start();
    this.#worker.postMessage(request);
  }

  stop(): void {
    if (!this.isBusy) return;
    this.#worker?.terminate();
    this.#worker = this.#listener = undefined;
  }

  #start(): Worker {
    const worker = new Worker(new URL("./worker.ts", import.meta.url), { type: "module" });
    // The last messages of a worker that has been ended may still be on their way.
    const receive = (message: Message) => worker === this.#worker && this.#listener?.(message);
    worker.addEventListener("message", ({ data }) => receive(JSON.parse(data)));
    worker.addEventListener("error", () => receive({ kind: "trap", description: "it could not be loaded" }));
    return worker;
  }
}

function failure(description: string, isOutOfMemory: boolean): Reply {
  const [headline, note] = isOutOfMemory
    ? ["Out of memory", "Your text is kept. Try a smaller problem, or the dlx command, which can use more."]
    : ["The solver failed", description];
  return { ...blankReply, headline, failed: true, notes: [note] };
}
