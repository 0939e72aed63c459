/** Where programs are looked for. In an untrusted workspace, that is never the workspace. */

import { lstatSync } from "node:fs";
import { homedir } from "node:os";
import * as path from "node:path";
import { workspace } from "vscode";
import { Problem } from "./runner";

export const WINDOWS = process.platform === "win32";

export function inEnvironment(environment: string, name: string): string {
  return path.join(environment, WINDOWS ? "Scripts" : "bin", executable(name));
}

/** Every program of this name on the PATH, then in the `extra` folders and the usual ones. */
export function findAll(name: string, extra: string[] = []): string[] {
  const folders = [
    ...(process.env.PATH ?? "").split(path.delimiter),
    ...extra,
    // An editor started from the desktop often lacks these on its PATH.
    path.join(homedir(), ".local", "bin"),
    ...(process.platform === "darwin" ? ["/opt/homebrew/bin", "/usr/local/bin"] : []),
  ];
  return [...new Set(folders)]
    .filter((folder) => path.isAbsolute(folder) && (workspace.isTrusted || !inWorkspace(folder)))
    .map((folder) => path.join(folder, executable(name)))
    .filter(exists);
}

/** The program that the user or a trusted workspace has chosen, if any. */
export function chosenProgram(): string | undefined {
  // VS Code hides an untrusted workspace's value: see restrictedConfigurations in package.json.
  const setting = workspace.getConfiguration("wordfit").get("path", "").trim();
  const folders = workspace.isTrusted ? workspaceFolders() : [];
  if (!setting) {
    return folders
      .map((folder) => inEnvironment(path.join(folder, ".venv"), "wordfit"))
      .find(exists);
  }
  const file = resolve(setting.replace(/^~(?=[/\\])/, homedir), folders[0]);
  const found = file && [file, executable(file)].find(exists);
  if (!found) throw new Problem(`The setting wordfit.path names "${setting}", which is not there.`);
  return found;
}

function resolve(file: string, trustedFolder: string | undefined): string | undefined {
  if (path.isAbsolute(file)) return file;
  if (path.basename(file) === file) return findAll(path.basename(file, ".exe"))[0];
  if (trustedFolder) return path.resolve(trustedFolder, file);
  throw new Problem(
    `The setting wordfit.path is the relative path "${file}", which needs a folder that you trust.`,
  );
}

function workspaceFolders(): string[] {
  return (workspace.workspaceFolders ?? [])
    .filter(({ uri }) => uri.scheme === "file")
    .map(({ uri }) => uri.fsPath);
}

function inWorkspace(file: string): boolean {
  return workspaceFolders().some((folder) => {
    const relative = path.relative(folder, file);
    return relative.split(path.sep)[0] !== ".." && !path.isAbsolute(relative);
  });
}

function executable(name: string): string {
  return WINDOWS ? `${name}.exe` : name;
}

function exists(file: string): boolean {
  try {
    // Not stat: the Microsoft Store's Python is a kind of link that it cannot follow.
    return !lstatSync(file).isDirectory();
  } catch {
    return false;
  }
}
