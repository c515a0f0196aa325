// The files of examples/ and web/examples/, with their pictures from the manual, as they are when the page is built.

import type { Source } from "./source";

const texts = import.meta.glob<string>(["../../examples/*.toml", "../examples/*"], {
  eager: true,
  query: "?raw",
  import: "default",
});
const pictures = import.meta.glob<string>(["../../docs/gallery/*.svg", "!**/*-unsolved.svg"], {
  eager: true,
  query: "?url",
  import: "default",
});

export const examples: Source[] = Object.entries(texts)
  .map(([path, text]) => ({ name: path.replace(/^.*\/|\.\w+$/g, ""), text }))
  .toSorted((one, other) => one.name.localeCompare(other.name));

export const firstExample = examples.find(({ name }) => name === "calendar") ?? examples[0];

export function pictureOf({ name }: Source): string | undefined {
  return pictures[`../../docs/gallery/${name}.svg`];
}
