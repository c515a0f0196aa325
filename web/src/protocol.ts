// What the page and its worker say to each other. The types repeat those of web/solver.

export type Action =
  | "read"
  | "solve"
  | "step"
  | "random"
  | "cheapest"
  | "count"
  | "classes"
  | "estimate"
  | "unique"
  | "forced"
  | "frequencies"
  | "why"
  | "generate";

export interface Request {
  action: Action;
  text: string;
  /** The position of a solution or a step, counted from 1, or the seed of a draw. */
  number: number;
}

export interface Figure {
  caption: string;
  svg: string | null;
  text: string;
  position: number | null;
}

export interface Mark {
  from: number;
  to: number;
  severity: "error" | "warning";
  message: string;
}

export interface Reply {
  headline: string;
  failed: boolean;
  notes: string[];
  lines: string[];
  figure: Figure | null;
  marks: Mark[];
  generated: string | null;
}

export type Update =
  | { kind: "progress"; share: number | null; description: string }
  | ({ kind: "improved" } & Figure);

export type Message = Update | ({ kind: "reply" } & Reply) | { kind: "panic" | "trap"; description: string };

export const blankReply: Reply = {
  headline: "",
  failed: false,
  notes: [],
  lines: [],
  figure: null,
  marks: [],
  generated: null,
};
