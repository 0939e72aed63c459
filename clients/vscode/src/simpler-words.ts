/** Offers simpler words for the one under the cursor. */

import { Range, type TextEditor, window } from "vscode";
import { notify } from "./notify";
import { cursorPlace, type Server } from "./server";

export async function offerSimplerWords(server: Server, editor: TextEditor): Promise<void> {
  const answer = await server.ask("wordfit.simplerWords", cursorPlace(editor));
  if (!answer) return notify("info", "Put the cursor on a word of your text first.");
  const about = `"${answer.word}" (about level ${answer.level.toUpperCase()})`;
  if (!answer.suggestions.length) return notify("info", `No simpler word fits for ${about}.`);

  const choice = await window.showQuickPick(answer.suggestions, {
    title: `Simpler words for ${about}`,
    placeHolder: "Choose one to put in its place. The best fit is first.",
  });
  if (!choice) return;
  if (editor.document.version !== answer.version) {
    return notify("info", "The text has changed, so the word was not replaced. Try again.");
  }
  const { start, end } = answer.range;
  const range = new Range(start.line, start.character, end.line, end.character);
  await editor.edit((edit) => edit.replace(range, choice.newText));
}
