/** Asks who the readers are. */

import { ConfigurationTarget, type Memento, type TextDocument, window, workspace } from "vscode";
import { notify } from "./notify";
import type { Level } from "./protocol";
import type { Statuses } from "./statuses";

const ASKED = "askedForLevel";

const READERS: { level: Level; label: string; detail: string }[] = [
  { level: "a2", label: "A2: Elementary", detail: "They know everyday words. Many are marked." },
  { level: "b1", label: "B1: Intermediate", detail: "They follow plain text on familiar topics." },
  { level: "b2", label: "B2: Upper intermediate", detail: "They read newspapers and reports." },
  { level: "c1", label: "C1: Advanced", detail: "They know most words. Few are marked." },
];

export class Readers {
  /** A choice whose effect the server has not reported yet. */
  private pending: { document: TextDocument; level: Level; before: unknown } | undefined;

  constructor(
    private readonly statuses: Statuses,
    private readonly memory: Memento,
  ) {}

  refresh(): void {
    this.askOnce();
    this.explainIfOverruled();
  }

  async choose(): Promise<void> {
    const document = window.activeTextEditor?.document;
    const current = document && this.statuses.of(document)?.level;
    void this.memory.update(ASKED, true);
    const choice = await window.showQuickPick(
      READERS.map((each) => ({ ...each, description: each.level === current ? "current" : "" })),
      { title: "Who will read your writing?", placeHolder: "How well they know the language" },
    );
    if (!choice) return;
    const settings = workspace.getConfiguration("wordfit", document?.uri);
    if (document && settings.get("level") === choice.level) {
      this.explain(choice.level, current);
      return;
    }
    const before = document && this.statuses.of(document);
    this.pending = document && { document, level: choice.level, before };
    // Where it is set already, since a wider setting would change nothing.
    const set = settings.inspect("level");
    let target = ConfigurationTarget.Global;
    if (set?.workspaceValue !== undefined) target = ConfigurationTarget.Workspace;
    if (set?.workspaceFolderValue !== undefined) target = ConfigurationTarget.WorkspaceFolder;
    await settings.update("level", choice.level, target);
  }

  private askOnce(): void {
    const document = window.activeTextEditor?.document;
    const status = document && this.statuses.of(document);
    if (status?.state !== "ready" || !status.level || this.memory.get(ASKED)) return;
    void this.memory.update(ASKED, true);
    if (workspace.getConfiguration("wordfit", document?.uri).get("level")) return;
    const level = status.level.toUpperCase();
    notify(
      "info",
      `Who will read your writing? wordfit is marking words that are hard at level ${level}.`,
      { "Choose Readers": () => this.choose(), [`Keep ${level}`]: () => {} },
    );
  }

  private explainIfOverruled(): void {
    if (!this.pending) return;
    const { document, level, before } = this.pending;
    const status = this.statuses.of(document);
    if (status === before || status?.state !== "ready") return;
    this.pending = undefined;
    this.explain(level, status.level);
  }

  private explain(chosen: Level, actual: Level | null | undefined): void {
    if (!actual || actual === chosen) return;
    notify(
      "info",
      `Your level is ${chosen.toUpperCase()}, but this project's wordfit.toml or pyproject.toml ` +
        `sets ${actual.toUpperCase()}, and that wins here.`,
    );
  }
}
