/** Runs programs: never through a shell, and never in the workspace. */

import { spawn } from "node:child_process";
import { createInterface } from "node:readline";
import type { LogOutputChannel } from "vscode";

/** `file` is an absolute path, so that nothing is looked up when it starts. */
export interface Command {
  file: string;
  args: string[];
}

/** Its message is written for the user. */
export class Problem extends Error {}

export class RunFailure extends Error {
  constructor(readonly lines: string[]) {
    super(lines.findLast((line) => /error/i.test(line)) ?? lines.at(-1) ?? "It gave no reason.");
  }
}

const ANSWER_MILLISECONDS = 60_000;

export class Runner {
  /** Python, Windows and version managers all look for programs in the working `folder`. */
  constructor(
    readonly folder: string,
    private readonly log: LogOutputChannel,
  ) {}

  /** Resolves to the lines printed. Only a run with its own `signal` may take long. */
  run(
    { file, args }: Command,
    more: string[],
    signal = AbortSignal.timeout(ANSWER_MILLISECONDS),
    onLine?: (line: string) => void,
  ): Promise<string[]> {
    this.log.info(`Running ${[file, ...args, ...more].join(" ")}`);
    return new Promise((resolve, reject) => {
      const lines: string[] = [];
      const child = spawn(file, [...args, ...more], {
        cwd: this.folder,
        stdio: ["ignore", "pipe", "pipe"],
        windowsHide: true,
        signal,
      });
      for (const input of [child.stdout, child.stderr]) {
        createInterface({ input }).on("line", (line) => {
          if (!line.trim()) return;
          lines.push(line.trim());
          this.log.info(line);
          onLine?.(line);
        });
      }
      child.on("error", reject);
      child.on("close", (code) => (code === 0 ? resolve(lines) : reject(new RunFailure(lines))));
    });
  }

  succeeds(command: Command, more: string[]): Promise<boolean> {
    return this.run(command, more).then(
      () => true,
      () => false,
    );
  }
}

export function reason(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
