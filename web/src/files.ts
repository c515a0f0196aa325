// Opens and downloads files.

import { make } from "./elements";
import { MOST_BYTES, type Source } from "./source";

export async function readFile(file: File): Promise<Source> {
  if (file.size > MOST_BYTES) throw new Error(`it is larger than ${MOST_BYTES >> 20} MiB`);
  const text = decode(new Uint8Array(await file.arrayBuffer()));
  // UTF-16 without a byte-order mark, for one, is valid UTF-8 with NULs.
  if (text === undefined || text.includes("\0")) throw new Error("it is not text in UTF-8 or UTF-16");
  return { name: file.name.replace(/\.[^.]*$/, ""), text };
}

/** Takes files that are dropped on the page, before the editor can insert them or the browser show them. */
export function onDrop(listener: (files: File[]) => void): void {
  const intercept = (event: DragEvent): void => {
    const { types = [], files = [] } = event.dataTransfer ?? {};
    // A picture that is dragged within the page is offered as a file too, but comes with its markup.
    if (!types.includes("Files") || types.includes("text/html")) return;
    event.preventDefault();
    if (event.type === "drop") listener([...files]);
  };
  addEventListener("dragover", intercept, { capture: true });
  addEventListener("drop", intercept, { capture: true });
}

/** Reads UTF-8, or UTF-16 with a byte-order mark, as the command does. */
function decode(bytes: Uint8Array): string | undefined {
  const encoding = { "255,254": "utf-16le", "254,255": "utf-16be" }[bytes.subarray(0, 2).join()] ?? "utf-8";
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch {
    return undefined;
  }
}

export function download(name: string, content: string): void {
  // With this type, a browser saves the file and never shows it as a page of this site.
  const href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  make("a", { href, download: name }).click();
  // Some browsers read the address only once the visitor has chosen a folder.
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
