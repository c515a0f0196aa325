// A text as a link. It travels in the fragment, which no server sees, and gzip's checksum exposes any damage.

import { MOST_BYTES, type Source } from "./source";

const PREFIX = "#puzzle=";
/** Firefox opens no address of over 1 MiB, and Chromium none of over 2 MiB. */
const MOST_CHARACTERS = 1_000_000;
const MOST_UNPACKED_BYTES = 2 * MOST_BYTES;

/** Gives no link where the link could not be opened. */
export async function writeLink({ name, text }: Source): Promise<string | undefined> {
  const json = new Blob([JSON.stringify({ name, text })]);
  const packed = await new Response(json.stream().pipeThrough(new CompressionStream("gzip"))).arrayBuffer();
  const base64 = btoa(Array.from(new Uint8Array(packed), (byte) => String.fromCharCode(byte)).join(""));
  if (base64.length > MOST_CHARACTERS || json.size > MOST_UNPACKED_BYTES) return undefined;
  return new URL(PREFIX + base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", ""), location.href).href;
}

/** Fails unless the fragment is all of one that `writeLink` made. */
export async function readLink(fragment: string): Promise<Source> {
  const base64 = fragment.slice(PREFIX.length).replaceAll("-", "+").replaceAll("_", "/");
  const packed = new Blob([Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0))]);
  const json = packed.stream().pipeThrough(new DecompressionStream("gzip")).pipeThrough(sizeLimit());
  const { name, text } = await new Response(json).json();
  if (typeof name !== "string" || typeof text !== "string") throw new TypeError("the link has no puzzle");
  return { name, text };
}

/** A short link can unpack to gigabytes. */
function sizeLimit(): TransformStream<Uint8Array, Uint8Array> {
  let bytes = 0;
  return new TransformStream({
    transform(chunk, stream) {
      bytes += chunk.length;
      if (bytes > MOST_UNPACKED_BYTES) throw new RangeError("the link is too large");
      stream.enqueue(chunk);
    },
  });
}
