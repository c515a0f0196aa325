// Keeps the visitor's texts in the browser. Each draft has a key of its own in the local storage, so opening
// another text replaces none. The session storage has what this tab shows, for a reload.

import type { Source } from "./source";

const PREFIX = "dlx-draft-";
const TAB = "dlx-tab";

interface Tab {
  source: Source;
  /** The key of its draft. An example has none until it is changed. */
  key?: string;
}

let tab: Tab | undefined;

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

/** The newest comes first. */
export function list(): Required<Tab>[] {
  const drafts = keys().flatMap((key) => attempt(() => ({ key, source: JSON.parse(localStorage[key]) })) ?? []);
  return drafts.toReversed();
}

export function restore(): Source | undefined {
  tab = attempt(() => JSON.parse(sessionStorage[TAB]));
  return tab?.source;
}

/** Whether this is the key of the tab's draft. */
export function isOwnKey(key: string | null): boolean {
  return key === tab?.key;
}

/** Whether the tab's text is among the drafts. */
export function isKept(): boolean {
  return attempt(() => localStorage.getItem(tab?.key ?? "") === JSON.stringify(tab?.source)) ?? false;
}

/** Whether the tab has the only copy of its text, as the storage was full or another tab has changed the draft. */
export function isAtRisk(): boolean {
  return tab?.key !== undefined && !isKept();
}

/** Turns to another text, and leaves the present draft as it is. */
export function turnTo(source: Source, key?: string): void {
  tab = { source, key };
  // A reload must not bring an older text back if this one does not fit.
  attempt(() => sessionStorage.removeItem(TAB));
  attempt(() => sessionStorage.setItem(TAB, JSON.stringify(tab)));
}

/** Stores a new state of the tab's text, and says whether that worked. */
export function keep(source: Source): boolean {
  const json = JSON.stringify(source);
  // If another tab has changed the draft, both versions are kept.
  const known = isKept() ? tab?.key : keys().find((key) => localStorage.getItem(key) === json);
  const key = known ?? `${PREFIX}${Date.now()}-${Math.random()}`;
  attempt(() => localStorage.setItem(key, json));
  turnTo(source, key);
  return isKept();
}

export function remove(key: string): void {
  localStorage.removeItem(key);
  if (tab?.key === key) turnTo(tab.source);
}
