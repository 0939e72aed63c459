/** Gets from "nothing runs" to a running server, and tells the user what stands in the way. */

import { mkdir } from "node:fs/promises";
import { commands, env, type LogOutputChannel, ProgressLocation, Uri, window } from "vscode";
import { isProse } from "./documents";
import { chosenProgram, findAll } from "./locations";
import { type Choices, notify } from "./notify";
import type { InstallOptions, OwnCopy } from "./own-copy";
import { NoPython } from "./python";
import { type Command, Problem, type Runner, reason } from "./runner";
import type { Server } from "./server";
import type { Statuses } from "./statuses";

const SHOW_LOG: Choices = { "Show Log": () => commands.executeCommand("wordfit.showLog") };

export class Launcher {
  private queue = Promise.resolve();
  private offered = false;

  constructor(
    private readonly server: Server,
    private readonly ownCopy: OwnCopy,
    private readonly runner: Runner,
    private readonly statuses: Statuses,
    private readonly log: LogOutputChannel,
  ) {}

  /** Stops the server, installs if asked to, and starts it. Calls take turns. */
  restart(install?: InstallOptions): Promise<void> {
    this.queue = this.queue.then(() => this.launch(install));
    return this.queue;
  }

  /** Waits for prose to be on screen, so that a window of code is left in peace. */
  offerToInstall(): void {
    const document = window.activeTextEditor?.document;
    if (this.offered || this.statuses.overall?.state !== "missing") return;
    if (!document || !isProse(document)) return;
    this.offered = true;
    notify(
      "info",
      "wordfit needs to install its checker and download its language models (about 1 GB). " +
        "After that it works offline, and your text never leaves this computer.",
      { Install: () => this.restart({}), "I Have It Already": openPathSetting },
    );
  }

  private async launch(install?: InstallOptions): Promise<void> {
    // Installing would not help while the user's own choice of program comes first.
    let repair: Choices = {};
    try {
      await this.server.stop();
      await mkdir(this.runner.folder, { recursive: true });
      if (install && !(await this.install("Installing wordfit", install))) return;
      this.statuses.reset({ state: "loading", message: "Starting" });
      const chosen = chosenProgram();
      if (!chosen) repair = { "Install or Repair": () => this.restart({ afresh: true }) };
      const command = chosen ? { file: chosen, args: [] } : await this.find();
      if (command) await this.start(command);
    } catch (error) {
      this.fail(error, "wordfit could not start.", { ...repair, "Open Settings": openPathSetting });
    }
  }

  private async find(): Promise<Command | undefined> {
    const state = await this.ownCopy.state();
    if (state === "stale" && !(await this.install("Updating wordfit", {}))) return undefined;
    if (state !== "absent") return this.ownCopy.command;
    const [file] = findAll("wordfit");
    if (file) return { file, args: [] };
    this.statuses.reset({ state: "missing", message: "wordfit is not installed yet." });
    return undefined;
  }

  private async start(command: Command): Promise<void> {
    // The language client reports a broken program with several messages, none of them the cause.
    const lines = await this.runner.run(command, ["--version"]).catch((error) => {
      throw new Problem(`${command.file} does not run: ${reason(error)}`);
    });
    if (!lines.some((line) => line.startsWith("wordfit "))) {
      throw new Problem(`${command.file} is not wordfit.`);
    }
    await this.server.start(command, this.runner.folder);
  }

  private async install(title: string, options: InstallOptions): Promise<boolean> {
    const cancel = new AbortController();
    this.statuses.reset({ state: "loading", message: title });
    try {
      const location = ProgressLocation.Notification;
      await window.withProgress({ location, title, cancellable: true }, (progress, token) => {
        token.onCancellationRequested(() => cancel.abort());
        const report = (message: string) => progress.report({ message });
        return this.ownCopy.install(options, report, cancel.signal);
      });
      return true;
    } catch (error) {
      if (cancel.signal.aborted) {
        this.offered = true;
        this.statuses.reset({ state: "missing", message: "The installation was cancelled." });
      } else {
        this.fail(error, "wordfit could not be installed.", {
          ...(error instanceof NoPython && { "Get Python": openPythonSite }),
          "Try Again": () => this.restart(options),
          "Choose Python…": () => this.installWithChosenPython(),
        });
      }
      return false;
    }
  }

  private async installWithChosenPython(): Promise<void> {
    const [file] = (await window.showOpenDialog({ title: "Choose the Python program" })) ?? [];
    if (file) await this.restart({ afresh: true, python: file.fsPath });
  }

  private fail(error: unknown, what: string, choices: Choices): void {
    const message = error instanceof Problem ? error.message : `${what} ${reason(error)}`;
    this.log.error(message);
    this.statuses.reset({ state: "error", message });
    notify("error", message, error instanceof NoPython ? choices : { ...choices, ...SHOW_LOG });
  }
}

function openPathSetting() {
  return commands.executeCommand("workbench.action.openSettings", "wordfit.path");
}

function openPythonSite() {
  return env.openExternal(Uri.parse("https://www.python.org/downloads/"));
}
