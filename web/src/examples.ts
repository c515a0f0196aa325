// The files of examples/ with their pictures from the manual, as they are when the page is built.

import type { Source } from "./source";

const texts = import.meta.glob<string>("../../examples/*.toml", { eager: true, query: "?raw", import: "default" });
const pictures = import.meta.glob<string>(["../../docs/gallery/*.svg", "!**/*-unsolved.svg"], {
  eager: true,
  query: "?url",
  import: "default",
});

const EXACT_COVER = `| Choose options that cover each item once.
| The first line names the items.
a b c d e f g
| Each later line is an option.
c e
a d g
b c f
a d f
b g
d e g
`;

export const examples: Source[] = [
  ...Object.entries(texts).map(([path, text]): Source => {
    return { name: path.replace(/^.*\/|\.toml$/g, ""), format: "toml", text };
  }),
  { name: "exact-cover", format: "dlx", text: EXACT_COVER },
];

export const firstExample = examples.find(({ name }) => name === "calendar") ?? examples[0];

export function pictureOf({ name }: Source): string | undefined {
  return pictures[`../../docs/gallery/${name}.svg`];
}
