// The dialog with the visitor's drafts and the examples.

import * as drafts from "./drafts";
import { find, make } from "./elements";
import { examples, pictureOf } from "./examples";
import type { Source } from "./source";

type Open = (source: Source, draftKey?: string) => void;

export function showGallery(open: Open, onDelete: () => void): void {
  const own = drafts.list().map(({ key, source, started }) => {
    const remove = make("button", { className: "remove", ariaLabel: `Delete ${source.name}` }, "×");
    remove.addEventListener("click", () => {
      if (!confirm(`Delete “${source.name}” from this browser?`)) return;
      drafts.remove(key);
      onDelete();
      find("button", "close-gallery").focus();
    });
    const date = started.toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
    return make("li", {}, card(source, () => open(source, key)), make("time", { title: "Started" }, date), remove);
  });
  find("section", "own").hidden = own.length === 0;
  find("ul", "drafts").replaceChildren(...own);
  const cards = examples.map((source) => card(source, () => open(source), pictureOf(source)));
  find("ul", "examples").replaceChildren(...cards.map((button) => make("li", {}, button)));
  find("dialog", "gallery").showModal();
}

function card({ name, text }: Source, open: () => void, picture?: string): HTMLElement {
  const start = text.slice(0, 400);
  const button = make(
    "button",
    { className: "card" },
    picture ? make("img", { src: picture, alt: "", loading: "lazy" }) : make("code", { ariaHidden: "true" }, start),
    make("strong", {}, name),
    make("small", {}, /(?:^[#|] *|\ntext = "+\n?)([^"\n]*)/.exec(start)?.[1] ?? ""),
  );
  button.addEventListener("click", open);
  return button;
}
