const os = require("node:os");
const path = require("node:path");
const { execFile } = require("node:child_process");
const { promisify } = require("node:util");
const vscode = require("vscode");
const { LanguageClient } = require("vscode-languageclient/node");

let client;
let lastChange = Promise.resolve();

function serverPath() {
  const setting = vscode.workspace.getConfiguration("ish").get("path") || "ish";
  if (/^~[/\\]/.test(setting)) {
    return path.join(os.homedir(), setting.slice(2));
  }
  const folder = vscode.workspace.workspaceFolders?.[0];
  return folder && /[/\\]/.test(setting) ? path.resolve(folder.uri.fsPath, setting) : setting;
}

async function explain(command, error) {
  const cause = error.code === "ENOENT" ? "was not found" : `did not run (${error.message.trim()})`;
  const action = "Open Settings";
  const message = `The ish language server needs "${command}", which ${cause}. Install ish, or set ish.path.`;
  if ((await vscode.window.showErrorMessage(message, action)) === action) {
    await vscode.commands.executeCommand("workbench.action.openSettings", "ish.path");
  }
}

async function start() {
  const command = serverPath();
  try {
    // The client's own report of a missing program does not say what to do.
    await promisify(execFile)(command, ["--version"], { timeout: 10_000 });
  } catch (error) {
    void explain(command, error);
    return;
  }
  const documentSelector = ["file", "untitled"].map((scheme) => ({ scheme, language: "ish" }));
  client = new LanguageClient("ish", "ish", { command, args: ["lsp"] }, { documentSelector });
  await client.start();
}

async function stop() {
  const old = client;
  client = undefined;
  if (old?.isRunning()) {
    await old.dispose();
  }
}

// Changes wait their turn, so that two servers never run at once.
function queue(change) {
  lastChange = lastChange.then(change).catch(console.error);
  return lastChange;
}

function restart() {
  void queue(stop);
  return queue(start);
}

exports.activate = (context) => {
  context.subscriptions.push(
    vscode.commands.registerCommand("ish.restartServer", restart),
    vscode.workspace.onDidChangeConfiguration((event) => event.affectsConfiguration("ish.path") && restart()),
  );
  return queue(start);
};

exports.deactivate = () => queue(stop);
