/** The extension's own copy of wordfit: the bundled wheel, in a virtual environment. */

import { createHash } from "node:crypto";
import { readdir, readFile, rm, writeFile } from "node:fs/promises";
import * as path from "node:path";
import { setTimeout as pause } from "node:timers/promises";
import { lock } from "proper-lockfile";
import { inEnvironment } from "./locations";
import { findPython } from "./python";
import { type Command, Problem, RunFailure, type Runner } from "./runner";

export interface InstallOptions {
  /** Start from nothing, even if the environment seems to work. */
  afresh?: boolean;
  python?: string;
}

// The first that matches pip's output explains the failure.
const CAUSES: [RegExp, string][] = [
  [/No space left|not enough space/i, "The disk is full. wordfit needs about 1 GB."],
  [/Long Path/, "Windows refused a long file name. Turn on long paths in its settings."],
  [/CERTIFICATE_VERIFY_FAILED/, "A download's certificate was refused. Is a proxy in the way?"],
  [/ConnectionError|ProxyError|timed out|Retrying/, "A download failed. Check your connection."],
  [
    /No matching distribution|ResolutionImpossible/,
    "A library that it needs is not offered for this Python on this computer. Try Python 3.13.",
  ],
];

export class OwnCopy {
  readonly command: Command;
  private readonly environment: string;
  private readonly python: Command;
  /** Holds the hash of the wheel that is installed, and is written last. */
  private readonly receipt: string;

  constructor(
    private readonly wheelFolder: string,
    private readonly runner: Runner,
  ) {
    this.environment = path.join(runner.folder, "venv");
    this.receipt = path.join(runner.folder, "installed");
    this.python = { file: inEnvironment(this.environment, "python"), args: ["-I"] };
    // Not wordfit.exe: Windows could not update that while another window runs it.
    const main = ["-c", "from wordfit.cli import main; main()"];
    this.command = { ...this.python, args: [...this.python.args, ...main] };
  }

  /** Stale: the extension has been updated, or the Python under the copy has gone. */
  async state(): Promise<"absent" | "stale" | "current"> {
    const installed = await readFile(this.receipt, "utf8").catch(() => undefined);
    if (installed === undefined) return "absent";
    return installed === (await this.wheel()).hash && (await this.works()) ? "current" : "stale";
  }

  async install(
    options: InstallOptions,
    report: (message: string) => void,
    signal: AbortSignal,
  ): Promise<void> {
    const release = await this.lock(report, signal);
    try {
      if (!options.afresh && (await this.state()) === "current") return;
      const wheel = await this.wheel();
      if (options.afresh || !(await this.works())) {
        report("Looking for Python");
        const python = await findPython(this.runner, options.python);
        signal.throwIfAborted();
        report("Making a place for it");
        await rm(this.receipt, { force: true });
        await this.runner.run(python, ["-I", "-m", "venv", "--clear", this.environment], signal);
      }
      // A writer has no compiler, so a library with no wheel should fail at once.
      await this.pip(["--only-binary=:all:", wheel.file], report, signal);
      // pip skips a new wheel whose version number is the same.
      await this.pip(["--force-reinstall", "--no-deps", wheel.file], () => {}, signal);
      await writeFile(this.receipt, wheel.hash);
    } catch (error) {
      const output = error instanceof RunFailure ? error.lines.join("\n") : String(error);
      const cause = CAUSES.find(([sign]) => sign.test(output));
      throw cause ? new Problem(`wordfit could not be installed. ${cause[1]}`) : error;
    } finally {
      await release();
    }
  }

  private async pip(args: string[], report: (message: string) => void, signal: AbortSignal) {
    const install = ["-m", "pip", "install", "--no-input", "--disable-pip-version-check"];
    await this.runner.run(this.python, ["-u", ...install, ...args], signal, (line) => {
      const library = /^Collecting ([\w.-]+)/.exec(line)?.[1];
      if (library) report(`Getting ${library}`);
      if (line.startsWith("Installing collected")) report("Unpacking. This takes a minute or two.");
    });
  }

  /** After an update of the extension, every window asks to install at once. */
  private async lock(report: (message: string) => void, signal: AbortSignal) {
    for (;;) {
      try {
        // A computer that sleeps lets the lock go stale, which by default throws from a timer.
        const release = await lock(this.environment, { realpath: false, onCompromised() {} });
        return () => release().catch(() => {});
      } catch (error) {
        if ((error as NodeJS.ErrnoException).code !== "ELOCKED") throw error;
        report("Waiting for another window");
        await pause(1000, undefined, { signal });
      }
    }
  }

  private works(): Promise<boolean> {
    return this.runner.succeeds(this.python, ["-c", "import pip"]);
  }

  private async wheel(): Promise<{ file: string; hash: string }> {
    const name = (await readdir(this.wheelFolder)).find((each) => each.endsWith(".whl"));
    if (!name) throw new Problem("This build of the extension has no copy of wordfit to install.");
    const file = path.join(this.wheelFolder, name);
    return {
      file,
      hash: createHash("sha256")
        .update(await readFile(file))
        .digest("hex"),
    };
  }
}
