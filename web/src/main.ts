// Holds the text that the visitor works on, and joins the parts of the page to it.

import * as answers from "./answers";
import * as drafts from "./drafts";
import { edit } from "./editor";
import { find, make, onClick } from "./elements";
import { firstExample } from "./examples";
import { download, onDrop, readFile } from "./files";
import firstBoard from "./first-board.toml?raw";
import { showGallery } from "./gallery";
import { readLink, writeLink } from "./link";
import { notify } from "./notice";
import { isPainterShown, offerPainter } from "./painter";
import { isPuzzleFile, type Source } from "./source";

const DRAFT_WARNINGS: Partial<Record<drafts.Status, string>> = {
  unstored: "This browser cannot store your text. Download it, or make room by deleting puzzles in the gallery.",
  deleted: "This text was deleted from the gallery. It is stored again only if you change it.",
};

const gallery = find("dialog", "gallery");
const name = find("input", "name");
const picker = find("input", "picker");

let source: Source;

function show(next: Source): void {
  source = next;
  name.value = source.name;
  offerPainter(source.text, true);
  edit(source.text, change);
  answers.turnTo(source.text, true);
}

/** Follows an edit of the text, be it typed, painted, generated or undone. */
function change(text: string, isPasted: boolean): void {
  store({ name: source.name, text });
  offerPainter(text, isPainterShown());
  answers.turnTo(text, isPasted || isPainterShown());
}

function store(next: Source): void {
  source = next;
  drafts.update(source);
  showDraftStatus();
  // The notice may offer a link to the text as it was.
  notify();
}

function showDraftStatus(): void {
  find("p", "draft-warning").textContent = DRAFT_WARNINGS[drafts.status()] ?? "";
}

/** Catches up with what has happened to the storage, in this tab or another. */
function reconcile(): void {
  drafts.reconcile();
  showDraftStatus();
  if (gallery.open) showGallery(open, reconcile);
}

function isSafeToLeave(): boolean {
  reconcile();
  return drafts.status() !== "unstored";
}

/** Says whether it opened the text, as the visitor may choose to stay with one that could not be stored. */
function open(next: Source, draftKey?: string): boolean {
  gallery.close();
  if (!isSafeToLeave() && !confirm(`“${source.name}” could not be stored. Replace it all the same?`)) return false;
  if (drafts.status() === "stored" && next.text !== source.text) notify(`“${source.name}” is kept in the gallery.`);
  else notify();
  // The editor counts CRLF as one character, and the places of mistakes must agree with it.
  show({ ...next, text: next.text.replace(/\r\n?/g, "\n") });
  drafts.turnTo(source, draftKey);
  showDraftStatus();
  return true;
}

function openAndKeep(next: Source): void {
  if (open(next)) drafts.add();
  showDraftStatus();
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

async function openFiles(files: File[]): Promise<void> {
  const refusals = [];
  for (const file of files) {
    try {
      openAndKeep(await readFile(file));
    } catch (error) {
      refusals.push(`Cannot open ${file.name}: ${(error as Error).message}.`);
    }
  }
  if (refusals.length > 0) notify(refusals.join(" "));
}

async function share(): Promise<void> {
  const shared = source;
  const value = await writeLink(shared);
  if (!value) return notify("This text is too long for a link. Download it, and send the file.");
  let message = "The link is copied.";
  try {
    await navigator.clipboard.writeText(value);
  } catch {
    message = "Copy this link.";
  }
  // A large text takes long enough to pack that the visitor may have changed it.
  if (source !== shared) return;
  const link = make("input", { value, readOnly: true, ariaLabel: "Link" });
  notify(message, link);
  link.select();
}

onClick("show-gallery", () => showGallery(open, reconcile));
onClick("new", () => open({ name: "my-puzzle", text: "" }));
onClick("paint", () => open({ name: "my-board", text: firstBoard }));
onClick("open-file", () => picker.click());
onClick("download", () => download(`${source.name}.${isPuzzleFile(source.text) ? "toml" : "dlx"}`, source.text));
onClick("share", share);
onDrop(openFiles);
name.addEventListener("input", () => store({ name: name.value || "puzzle", text: source.text }));
picker.addEventListener("change", async () => {
  await openFiles([...(picker.files ?? [])]);
  // The same file can then be picked again.
  picker.value = "";
});
addEventListener("hashchange", openLink);
addEventListener("storage", reconcile);
// A page hears nothing of the storage while it is closed, or waits in the browser's history.
addEventListener("pageshow", reconcile);
addEventListener("beforeunload", (event) => isSafeToLeave() || event.preventDefault());
addEventListener("keydown", ({ key, ctrlKey, metaKey }) => {
  if (gallery.open) return;
  if (key === "Enter" && (ctrlKey || metaKey)) answers.ask("solve");
  if (key === "Escape") answers.stop();
});

show(drafts.restore(firstExample));
await openLink();
