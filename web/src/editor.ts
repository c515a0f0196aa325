// The text editor. It does not bind Tab, so the keyboard can always leave it.

import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { StreamLanguage, syntaxHighlighting } from "@codemirror/language";
import { toml } from "@codemirror/legacy-modes/mode/toml";
import { lintGutter, lintKeymap, setDiagnostics } from "@codemirror/lint";
import { EditorState } from "@codemirror/state";
import { EditorView, keymap, lineNumbers } from "@codemirror/view";
import { classHighlighter } from "@lezer/highlight";

import { find } from "./elements";
import type { Format, Mark } from "./protocol";

const LANGUAGES = {
  toml: StreamLanguage.define(toml),
  dlx: StreamLanguage.define({
    token(line) {
      const isComment = line.sol() && line.peek() === "|";
      line.skipToEnd();
      return isComment ? "comment" : null;
    },
  }),
};

const view = new EditorView({ parent: find("div", "editor") });

/** Replaces the text, and forgets its history. */
export function edit(text: string, format: Format, onChange: (text: string) => void): void {
  const extensions = [
    lintGutter(),
    lineNumbers(),
    history(),
    EditorView.lineWrapping,
    // The page solves on Ctrl+Enter, where the editor would add a line.
    keymap.of([...defaultKeymap.filter(({ key }) => key !== "Mod-Enter"), ...historyKeymap, ...lintKeymap]),
    LANGUAGES[format],
    syntaxHighlighting(classHighlighter),
    EditorView.contentAttributes.of({ "aria-label": "Text of the puzzle" }),
    EditorView.updateListener.of(({ docChanged, state }) => docChanged && onChange(state.doc.toString())),
  ];
  view.setState(EditorState.create({ doc: text, extensions }));
}

export function mark(marks: Mark[]): void {
  view.dispatch(setDiagnostics(view.state, marks));
}
