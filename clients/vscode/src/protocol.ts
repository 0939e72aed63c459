/** What wordfit adds to LSP. docs/protocol.md describes it. */

import { NotificationType, type Position, type Range } from "vscode-languageclient/node";

export type Level = "a2" | "b1" | "b2" | "c1";

export interface Status {
  uri: string | null;
  state: "loading" | "checking" | "ready" | "skipped" | "error";
  message: string;
  level: Level | null;
}

export const STATUS = new NotificationType<Status>("wordfit/status");

export interface Place {
  uri: string;
  position: Position;
}

export interface ExamplesPage {
  title: string;
  markdown: string;
}

export interface SimplerWords {
  word: string;
  level: string;
  version: number;
  range: Range;
  suggestions: { label: string; newText: string }[];
}

/** The commands that answer a question about a place, and their answers. */
export interface Answers {
  "wordfit.examplesPage": ExamplesPage;
  "wordfit.simplerWords": SimplerWords;
}
