// The text editor, whose history also serves the painter. It does not bind Tab, so the keyboard can always leave it.

import { defaultKeymap, history, historyKeymap, isolateHistory, redo, undo } from "@codemirror/commands";
import { StreamLanguage, syntaxHighlighting } from "@codemirror/language";
import { toml } from "@codemirror/legacy-modes/mode/toml";
import { lintGutter, lintKeymap, setDiagnostics } from "@codemirror/lint";
import { EditorState } from "@codemirror/state";
import { EditorView, keymap, lineNumbers } from "@codemirror/view";
import { classHighlighter } from "@lezer/highlight";

import { find, onClick } from "./elements";
import type { Mark } from "./protocol";
import { isPuzzleFile } from "./source";

const view = new EditorView({ parent: find("div", "editor") });

/** Replaces the text, and forgets its history. An empty text gets the cursor, as it can only be typed into. */
export function edit(text: string, onChange: (text: string, isPasted: boolean) => void): void {
  const extensions = [
    lintGutter(),
    lineNumbers(),
    history(),
    EditorView.lineWrapping,
    // The page solves on Ctrl+Enter, where the editor would add a line.
    keymap.of([...defaultKeymap.filter(({ key }) => key !== "Mod-Enter"), ...historyKeymap, ...lintKeymap]),
    StreamLanguage.define(toml),
    EditorView.editorAttributes.compute(["doc"], ({ doc }) => ({ class: isPuzzleFile(`${doc}`) ? "" : "plain" })),
    syntaxHighlighting(classHighlighter),
    EditorView.contentAttributes.of({ "aria-label": "Text of the puzzle" }),
    EditorView.updateListener.of(({ docChanged, state, transactions }) => {
      if (docChanged) onChange(state.doc.toString(), transactions.some((each) => each.isUserEvent("input.paste")));
    }),
  ];
  view.setState(EditorState.create({ doc: text, extensions }));
  if (!text) view.focus();
}

/** Replaces the text by an edit that Undo takes back on its own, however soon another follows. */
export function replaceText(insert: string): void {
  view.dispatch({ changes: { from: 0, to: view.state.doc.length, insert }, annotations: isolateHistory.of("full") });
}

export function mark(marks: Mark[]): void {
  view.dispatch(setDiagnostics(view.state, marks));
}

onClick("undo", () => undo(view));
onClick("redo", () => redo(view));
// The painter and Generate change the text while the focus is elsewhere. A field of text has an Undo of its own.
addEventListener("keydown", (event) => {
  const isUndoKey = (event.ctrlKey || event.metaKey) && event.key.toLowerCase() === "z";
  if (!isUndoKey || (event.target as Element).closest("#editor, #name, dialog")) return;
  event.preventDefault();
  (event.shiftKey ? redo : undo)(view);
});
