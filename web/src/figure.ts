// The picture of an answer, or its text if it has none. As an image, an SVG file can neither run nor fetch anything.

import { find, onClick } from "./elements";
import { download } from "./files";
import type { Figure } from "./protocol";

/** The page would freeze while it laid out more. A larger figure can still be downloaded. */
const MOST_CHARACTERS = { svg: 2_000_000, text: 50_000 };

const frame = find("figure", "figure");
const picture = find("img", "picture");
const text = find("pre", "figure-text");

let shown: Figure | null = null;

export function showFigure(figure: Figure | null): void {
  const isTooLarge = figure?.svg
    ? figure.svg.length > MOST_CHARACTERS.svg
    : (figure?.text.length ?? 0) > MOST_CHARACTERS.text;
  const svg = isTooLarge ? null : figure?.svg;
  URL.revokeObjectURL(picture.src);
  if (svg) picture.src = URL.createObjectURL(new Blob([svg], { type: "image/svg+xml" }));
  picture.alt = figure?.caption ?? "";
  [shown, picture.hidden, text.hidden] = [figure, !svg, Boolean(svg)];
  if (isTooLarge) text.textContent = "This is too large to show, but it can be downloaded.";
  else if (!svg) text.textContent = figure?.text ?? "";
  find("span", "caption").textContent = picture.alt;
  find("button", "download-picture").hidden = !figure?.svg;
  frame.hidden = !figure;
  frame.classList.remove("outdated");
}

/** Fades the figure until the next one, which flickers less than taking it away. */
export function fadeFigure(): void {
  frame.classList.add("outdated");
}

const fileName = () => find("input", "name").value || "puzzle";
onClick("download-picture", () => download(`${fileName()}.svg`, shown?.svg ?? ""));
onClick("download-text", () => download(`${fileName()}.txt`, `${shown?.text.trimEnd()}\n`));
