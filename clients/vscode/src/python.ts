/** Finds a Python that can install wordfit. */

import * as path from "node:path";
import { findAll, WINDOWS } from "./locations";
import { type Command, Problem, type Runner } from "./runner";

// Before a plain `python3`, which may be too new for wordfit's libraries to have been built for it.
const PREFERRED = ["3.13", "3.12", "3.11"];
const IS_RECENT = "import sys; sys.exit(sys.version_info < (3, 11) or sys.maxsize < 2**32)";

export class NoPython extends Problem {}

export async function findPython(runner: Runner, chosen?: string): Promise<Command> {
  let incomplete: Command | undefined;
  for (const python of chosen ? [{ file: chosen, args: [] }] : candidates()) {
    if (!(await runner.succeeds(python, ["-c", IS_RECENT]))) continue;
    if (await runner.succeeds(python, ["-c", "import ensurepip, venv"])) return python;
    incomplete ??= python;
  }
  if (incomplete) {
    throw new NoPython(
      `${incomplete.file} lacks Python's venv module, which wordfit needs. ` +
        "On Debian and Ubuntu, install the package python3-venv.",
    );
  }
  const outcome = chosen ? `${chosen} is not that` : "none was found";
  throw new NoPython(`wordfit needs a 64-bit Python 3.11 or later, and ${outcome}.`);
}

function candidates(): Command[] {
  // Python's Windows installer leaves the PATH alone by default, and a running editor's in any case.
  const launcherFolders = [
    path.join(process.env.LOCALAPPDATA ?? "", "Programs", "Python", "Launcher"),
    process.env.SystemRoot ?? "",
  ];
  const launched = (WINDOWS ? findAll("py", launcherFolders).slice(0, 1) : []).flatMap((file) =>
    [...PREFERRED, "3"].map((version) => ({ file, args: [`-${version}`] })),
  );
  const named = [...PREFERRED, "3", ""]
    .flatMap((version) => findAll(`python${version}`))
    .map((file) => ({ file, args: [] }));
  return [...launched, ...named];
}
