/** A writer who has only Python. */

import assert from "node:assert/strict";
import { once } from "node:events";
import * as fs from "node:fs";
import { type AddressInfo, createServer } from "node:net";
import * as path from "node:path";
import { after, before } from "node:test";
import { CodeServer, required } from "./code-server.mts";
import { story, type Workbench } from "./workbench.mts";

const INSTALL_MILLISECONDS = 600_000;

const editor = new CodeServer();
const storage = path.join(editor.root, "data/User/globalStorage/wordfit.wordfit");
const pipSettings = path.join(editor.root, "pip.conf");
let code: Workbench;
const step = story(() => code);

async function finishes(progress: string): Promise<void> {
  await code.notification(progress).waitFor();
  await code.notification(progress).waitFor({ state: "hidden", timeout: INSTALL_MILLISECONDS });
  await code.shows(code.status, /wordfit: B1/);
  await code.marks("did", "warning");
}

before(async () => {
  editor.write("letter.md", "Sorry, I did a mistake in my last letter.\n");
  const python = fs.realpathSync(path.join(required("PYTHON_BIN"), "python"));
  const bin = path.join(editor.root, "bin");
  fs.mkdirSync(bin);
  fs.symlinkSync(python, path.join(bin, path.basename(python)));
  process.env.PIP_CONFIG_FILE = pipSettings;
  code = await editor.start([bin]);
});

after(() => editor.stop());

step("it offers to install, and that can be cancelled", async () => {
  await code.open("letter.md");
  await code.shows(code.status, /not installed/);
  await code.notification("needs to install").waitFor();
  await code.screenshot("install-offer");
  await code.press("Install", "needs to install");
  await code.shows(code.notification("Installing wordfit"), /Getting/);
  await code.screenshot("install-progress");
  await code.press("Cancel", "Installing wordfit");
  await code.shows(code.status, /not installed/);
});

step("a failed download is explained", async () => {
  const index = createServer((socket) => socket.destroy())
    .listen(0, "127.0.0.1")
    .unref();
  await once(index, "listening");
  const { port } = index.address() as AddressInfo;
  editor.write(pipSettings, `[global]\nindex-url = http://127.0.0.1:${port}/\nretries = 1\n`);
  await code.status.click();
  await code.pick("Install wordfit");
  await code.shows(code.notification("could not be installed"), /Check your connection/);
  await code.shows(code.status, /error/);
  await code.screenshot("install-failure");
});

step("it installs the bundled wheel and checks the text", async () => {
  fs.rmSync(pipSettings);
  await code.press("Try Again", "could not be installed");
  await finishes("Installing wordfit");
});

step("a new wheel in the extension replaces the installed one", async () => {
  const [wheel] = fs.globSync(path.join(editor.root, "extensions/wordfit.*/dist/*.whl"));
  const [module] = fs.globSync(path.join(storage, "venv/lib/*/site-packages/wordfit/checker.py"));
  assert.ok(wheel && module);
  // A zip file's last two bytes count those of its comment, so this makes another valid wheel.
  const archive = fs.readFileSync(wheel).subarray(0, -2);
  fs.writeFileSync(wheel, Buffer.concat([archive, Buffer.from("\x01\x00!")]));
  fs.rmSync(module);
  await code.run("wordfit: Restart");
  await finishes("Updating wordfit");
  assert.ok(fs.existsSync(module));
});
