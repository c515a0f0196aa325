// Keeps the visitor's texts in the browser. Each draft has a key of its own in the local storage, and the session
// storage has what this tab shows, for a reload. A tab writes over a draft only if it made that draft or opened it from
// the gallery, and no other tab has changed or deleted it since. Every other edit starts a new draft.

import type { Source } from "./source";

const PREFIX = "dlx-draft-";
const TAB = "dlx-tab";

interface Tab {
  source: Source;
  /** The key of the draft that holds the text. An example has none until it is changed. */
  key?: string;
  /** The draft only happens to equal the text, so this tab must not write over it. */
  isBorrowed?: boolean;
  /** The last attempt to store the text failed. */
  isUnstored?: boolean;
}

export type Status = "untouched" | "stored" | "unstored" | "deleted";

let tab: Tab;
/** The draft as this tab last read or wrote it, which exposes a change by another tab. */
let expectedJson = "";
let persistenceRequest: Promise<boolean> | undefined;

/** Storage may be switched off, full, or hold something else. */
function attempt<T>(work: () => T): T | undefined {
  try {
    return work();
  } catch {
    return undefined;
  }
}

function keys(): string[] {
  return (attempt(() => Object.keys(localStorage)) ?? []).filter((key) => key.startsWith(PREFIX)).toSorted();
}

function read(key: string | undefined): string | undefined {
  return key && attempt(() => localStorage[key]);
}

function setTab(next: Tab): void {
  tab = next;
  if (!tab.isUnstored) expectedJson = JSON.stringify(tab.source);
  // A reload must not bring an older text back if this one does not fit.
  attempt(() => sessionStorage.removeItem(TAB));
  attempt(() => sessionStorage.setItem(TAB, JSON.stringify(tab)));
}

function write(source: Source, key = `${PREFIX}${Date.now()}-${Math.random()}`): void {
  const json = JSON.stringify(source);
  attempt(() => localStorage.setItem(key, json));
  setTab({ source, key, isUnstored: read(key) !== json });
  // A browser is slower to erase persistent storage. Firefox asks the visitor, so the request waits for a draft.
  persistenceRequest ??= attempt(() => navigator.storage.persist().catch(() => false));
}

/** The newest draft comes first. Its key holds the time at which it was started. */
export function list(): { key: string; source: Source; started: Date }[] {
  const drafts = keys().flatMap((key) => {
    const started = new Date(parseInt(key.slice(PREFIX.length)));
    return attempt(() => ({ key, source: JSON.parse(localStorage[key]), started })) ?? [];
  });
  return drafts.toReversed();
}

export function status(): Status {
  if (tab.isUnstored) return "unstored";
  if (!tab.key) return "untouched";
  return read(tab.key) ? "stored" : "deleted";
}

/** Returns to the text that this tab showed before a reload, if it showed any. */
export function restore(otherwise: Source): Source {
  setTab(attempt(() => JSON.parse(sessionStorage[TAB])) ?? { source: otherwise });
  return tab.source;
}

/** Turns to an example, or to the draft with this key, and leaves the present draft as it is. */
export function turnTo(source: Source, key?: string): void {
  setTab({ source, key });
}

/** Stores the tab's text without writing over any draft. Opening one file twice must not take twice the room. */
export function add(): void {
  const json = JSON.stringify(tab.source);
  const equalKey = keys().find((key) => read(key) === json);
  if (equalKey) setTab({ source: tab.source, key: equalKey, isBorrowed: true });
  else write(tab.source);
}

/** Stores an edit of the tab's text. */
export function update(source: Source): void {
  const isOwn = !tab.isBorrowed && read(tab.key) === expectedJson;
  write(source, isOwn ? tab.key : undefined);
}

/** Stores the text if it had no room before, or if another tab has changed its draft. A deleted draft stays deleted. */
export function reconcile(): void {
  if (status() === "unstored") update(tab.source);
  else if (status() === "stored" && read(tab.key) !== expectedJson) add();
}

export function remove(key: string): void {
  localStorage.removeItem(key);
}
