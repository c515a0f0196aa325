// Holds the text that the visitor works on, and joins the parts of the page to it.

import * as answers from "./answers";
import * as drafts from "./drafts";
import { edit } from "./editor";
import { find, make, onClick } from "./elements";
import { firstExample } from "./examples";
import { download, readFile } from "./files";
import { showGallery } from "./gallery";
import { readLink, writeLink } from "./link";
import { notify } from "./notice";
import { paint } from "./painter";
import { firstPainting, toPuzzleFile } from "./painting";
import type { Format } from "./protocol";
import type { Source } from "./source";

const name = find("input", "name");
const format = find("select", "format");
const picker = find("input", "picker");
const textToggle = find("button", "show-text");

let source: Source;

function show(next: Source): void {
  // The editor counts CRLF as one character, and the places of mistakes must agree with it.
  source = { ...next, text: next.text.replace(/\r\n?/g, "\n") };
  [name.value, format.value] = [source.name, source.format];
  document.body.dataset.format = source.format;
  editText();
  if (source.painting) {
    paint(source.painting, (painting) => change({ painting, text: toPuzzleFile(painting) }));
  }
  showPainter(Boolean(source.painting));
  answers.turnTo(source, true);
}

function editText(): void {
  edit(source.text, source.format, (text) => change({ text, painting: undefined }));
}

function showPainter(isShown: boolean): void {
  [find("div", "painter").hidden, find("div", "editor").hidden] = [!isShown, isShown];
  [textToggle.hidden, format.hidden] = [!source.painting, Boolean(source.painting)];
  textToggle.ariaPressed = String(!isShown);
}

function change(changes: Partial<Source>): void {
  source = { ...source, ...changes };
  keep();
  if (source.painting) editText();
  else showPainter(false);
  answers.turnTo(source, Boolean(source.painting));
}

function keep(): void {
  const isWarned = drafts.isAtRisk();
  if (!drafts.keep(source) && !isWarned) notify("This browser cannot store your text. Download it before you leave.");
}

/** Tries once more to store a text that is at risk. */
function isSafeToLeave(): boolean {
  return !drafts.isAtRisk() || drafts.keep(source);
}

/** Says whether it did, as the visitor may choose to stay with a text that is at risk. */
function open(next: Source, draftKey?: string): boolean {
  if (!isSafeToLeave() && !confirm(`“${source.name}” could not be stored. Replace it all the same?`)) return false;
  if (drafts.isKept() && next.text !== source.text) notify(`“${source.name}” is kept in the gallery.`);
  else notify();
  show(next);
  drafts.turnTo(source, draftKey);
  return true;
}

function openAndKeep(next: Source): void {
  if (open(next)) keep();
}

async function openLink(): Promise<void> {
  const fragment = location.hash;
  if (!fragment) return;
  try {
    openAndKeep(await readLink(fragment));
  } catch {
    notify("This link is damaged, perhaps cut short. Ask for it again, or for the file.");
  }
  // A reload must show the visitor's changes, and not the link again.
  history.replaceState(null, "", location.pathname + location.search);
}

async function openFile(file: File): Promise<void> {
  try {
    openAndKeep(await readFile(file));
  } catch (error) {
    notify(`Cannot open ${file.name}: ${(error as Error).message}.`);
  }
}

async function share(): Promise<void> {
  const link = make("input", { value: await writeLink(source), readOnly: true, ariaLabel: "Link" });
  try {
    await navigator.clipboard.writeText(link.value);
    notify("The link is copied.", link);
  } catch {
    notify("Copy this link.", link);
  }
  link.select();
}

onClick("show-gallery", () => showGallery(open));
onClick("paint", () => {
  open({ name: "my-board", format: "toml", text: toPuzzleFile(firstPainting), painting: firstPainting });
});
onClick("show-text", () => showPainter(textToggle.ariaPressed === "true"));
onClick("open-file", () => picker.click());
onClick("open-generated", () => openAndKeep(answers.generatedSource()));
onClick("download", () => download(`${source.name}.${source.format}`, source.text));
onClick("share", share);
name.addEventListener("input", () => {
  // The answers still hold, so the source is changed in place.
  source.name = name.value || "puzzle";
  keep();
});
format.addEventListener("change", () => {
  show({ ...source, format: format.value as Format });
  keep();
});
picker.addEventListener("change", async () => {
  if (picker.files?.length) await openFile(picker.files[0]);
  // The same file can then be picked again.
  picker.value = "";
});
addEventListener("hashchange", openLink);
// Another tab may write over this one's draft before it has heard of the last change. A deleted draft stays deleted.
addEventListener("storage", ({ key, newValue }) => {
  if (newValue !== null && drafts.isOwnKey(key)) keep();
});
addEventListener("beforeunload", (event) => isSafeToLeave() || event.preventDefault());
addEventListener("keydown", ({ key, ctrlKey, metaKey }) => {
  if (find("dialog", "gallery").open) return;
  if (key === "Enter" && (ctrlKey || metaKey)) answers.ask("solve");
  if (key === "Escape") answers.stop();
});

show(drafts.restore() ?? firstExample);
await openLink();
