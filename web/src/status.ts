// The words of an answer, and the progress of a run.

import { find } from "./elements";
import { blankReply, type Reply } from "./protocol";

/** A shorter run is over before anyone would read its progress. */
const DELAY_MILLISECONDS = 250;
/** A conflict may have more members than the page can lay out. */
const MOST_LINES = 1000;

const panel = find("section", "answer");
const notes = find("p", "notes");
const bar = find("progress", "progress");

let clock: number | undefined;
let knownProgress: string | undefined;

export function showStatus({ headline, failed, notes: remarks, lines }: Reply): void {
  clearInterval(clock);
  panel.dataset.state = failed ? "failed" : "idle";
  find("h2", "headline").textContent = headline;
  notes.textContent = remarks.join(" · ");
  showLines(lines);
}

export function showLines(lines: string[]): void {
  const rest = lines.length > MOST_LINES ? [`and ${lines.length - MOST_LINES} more`] : [];
  find("pre", "lines").textContent = [...lines.slice(0, MOST_LINES), ...rest].join("\n");
}

export function showWorking(): void {
  const start = performance.now();
  clearInterval(clock);
  panel.dataset.state = "working";
  showProgress(null, "");
  clock = window.setInterval(() => {
    if (panel.dataset.state === "working") showLines([]);
    panel.dataset.state = "waiting";
    find("h2", "headline").textContent = "Working…";
    notes.textContent = knownProgress ?? `${Math.floor((performance.now() - start) / 1000)} s`;
  }, DELAY_MILLISECONDS);
}

export function showProgress(share: number | null, description: string): void {
  knownProgress = share === null ? undefined : description;
  if (share === null) bar.removeAttribute("value");
  else bar.value = share;
}

export function showHeadline(headline: string, ...remarks: string[]): void {
  showStatus({ ...blankReply, headline, notes: remarks });
}
