/** Notifications. They never block, and what they quote stays text. */

import { window } from "vscode";

export type Choices = Record<string, () => unknown>;

export function notify(kind: "info" | "error", message: string, choices: Choices = {}): void {
  const show = kind === "error" ? window.showErrorMessage : window.showInformationMessage;
  void show(withoutLinks(message), ...Object.keys(choices)).then(
    (choice) => choice && choices[choice]?.(),
  );
}

/** In a notification, `[text](command:…)` is a link that runs the command, and has no escape. */
function withoutLinks(message: string): string {
  return message.replaceAll("](", "] (");
}
