// Puts questions about the present text to the solver. Whatever is on show is about that text: any change
// stops the runs and takes their answers away.

import { mark, replaceText } from "./editor";
import { find, onClick } from "./elements";
import { fadeFigure, showFigure } from "./figure";
import { readPainting } from "./painting";
import type { Action, Figure, Reply } from "./protocol";
import { Solver } from "./solver";
import { showHeadline, showLines, showProgress, showStatus, showWorking } from "./status";

const TYPING_MILLISECONDS = 200;
const STEP_MILLISECONDS = 400;
/** An estimate takes a second, which a shorter count would not repay. */
const ESTIMATE_MILLISECONDS = 2000;

const solver = new Solver();
/** Mistakes are marked by a second worker, so that they never wait for a long run. */
const reader = new Solver();
/** A third worker estimates a count that lasts, while the count goes on. */
const estimator = new Solver();
const play = find("button", "play");

let text: string;
let shown: { figure: Figure; action: Action } | undefined;
/** The puzzle without a solution, which stands in where an answer has no picture. */
let unsolved: Figure | null = null;
let isAsked = false;
let isPlaying = false;
let pendingRead: number | undefined;
/** The timer of what follows a question by itself: the next step of Play, or the estimate of a count. */
let followUp: number | undefined;

export function turnTo(next: string, shouldSolve: boolean): void {
  [text, unsolved, isAsked] = [next, null, false];
  resetFollowUp(false);
  solver.stop();
  reader.stop();
  showHeadline("");
  // An unsolved board claims nothing, so it may stay until the new one is drawn.
  if (shown?.action === "read") fadeFigure();
  else show(null, "read");
  clearTimeout(pendingRead);
  pendingRead = window.setTimeout(() => read(shouldSolve), TYPING_MILLISECONDS);
}

function read(shouldSolve: boolean): void {
  reader.ask({ action: "read", text, number: 0 }, (reply) => {
    const task = taskLeft();
    mark(task ? [] : reply.marks);
    unsolved = reply.figure;
    if (!reply.failed) find("div", "questions").classList.toggle("without-board", !unsolved);
    if (!shown || shown.action === "read") show(unsolved, "read");
    if (isAsked) return;
    if (task) showHeadline(task);
    else if (reply.failed) showStatus(reply);
    else if (shouldSolve) ask("solve");
    else showHeadline("Ready to solve", ...reply.marks.map(({ message }) => `warning: ${message}`));
  });
}

/** What the visitor has yet to do to a text that is only begun, where the solver would speak of a mistake. */
function taskLeft(): string | undefined {
  if (!text.trim()) return "Type or paste a puzzle";
  const pieces = readPainting(text)?.pieces;
  if (pieces?.some(({ shape }) => Array.isArray(shape) && !shape.flat().includes(true))) return "Paint the empty piece";
  return pieces?.length === 0 ? "Pick some pieces" : undefined;
}

export function ask(action: Action, position = 1): void {
  const isDraw = action === "random" || action === "generate";
  const number = isDraw ? Math.floor(Math.random() * 1e6) : position;
  isAsked = true;
  resetFollowUp(isPlaying && action === "step");
  if (shown?.action !== action) show(unsolved, "read");
  showWorking();
  if (action === "count") followUp = window.setTimeout(estimate, ESTIMATE_MILLISECONDS);
  solver.ask(
    { action, text, number },
    (reply) => finish(isDraw && reply.figure ? { ...reply, notes: [...reply.notes, `seed ${number}`] } : reply, action),
    (update) => (update.kind === "improved" ? show(update, action) : showProgress(update.share, update.description)),
  );
}

function estimate(): void {
  estimator.ask({ action: "estimate", text, number: 0 }, ({ lines }) => showLines(lines));
}

function finish(reply: Reply, action: Action): void {
  // Every later question must be about the puzzle that is on show.
  if (reply.generated) replaceText(reply.generated);
  isAsked = true;
  showStatus(reply);
  if (reply.figure) show(reply.figure, action);
  // After the last solution or step, its picture stays, so that the visitor can go back from it.
  find("button", "next").ariaDisabled = play.ariaDisabled = String(!reply.figure);
  resetFollowUp(isPlaying && reply.figure !== null && reply.lines.at(-1) !== "solution");
  if (isPlaying) followUp = window.setTimeout(() => move(1), STEP_MILLISECONDS);
}

function show(figure: Figure | null, action: Action): void {
  shown = figure ? { figure, action } : undefined;
  showFigure(figure);
  find("div", "stepper").hidden = !figure?.position;
  find("button", "previous").ariaDisabled = String(figure?.position === 1);
  find("button", "next").textContent = action === "step" ? "Next step" : "Next solution";
  play.hidden = action !== "step";
}

function move(by: number): void {
  const position = (shown?.figure.position ?? 0) + by;
  if (shown?.figure.position && position > 0) ask(shown.action, position);
}

function resetFollowUp(shouldPlay: boolean): void {
  clearTimeout(followUp);
  estimator.stop();
  isPlaying = shouldPlay;
  play.textContent = isPlaying ? "Pause" : "Play";
}

export function stop(): void {
  if (solver.isBusy) showHeadline("Stopped without an answer");
  resetFollowUp(false);
  solver.stop();
}

for (const button of document.querySelectorAll<HTMLElement>("[data-action]")) {
  button.addEventListener("click", () => ask(button.dataset.action as Action));
}
onClick("stop", stop);
onClick("previous", () => move(-1));
onClick("next", () => move(1));
onClick("play", () => {
  resetFollowUp(!isPlaying);
  if (isPlaying) move(1);
});
