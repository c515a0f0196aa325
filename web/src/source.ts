import type { Painting } from "./painting";
import type { Format } from "./protocol";

/** A puzzle file or DLX text, as the visitor works on it. */
export interface Source {
  name: string;
  format: Format;
  text: string;
  /** What the text was made from, until it is edited by hand. */
  painting?: Painting;
}

/** The editor and the browser's storage are slow with more than this. */
export const MOST_BYTES = 16 << 20;
