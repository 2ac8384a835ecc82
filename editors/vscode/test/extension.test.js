const assert = require("node:assert/strict");
const fs = require("node:fs");
const path = require("node:path");
const { test } = require("node:test");
const { compileFunction } = require("node:vm");

// Activates the extension in a stand-in for VS Code, and records what it does.
async function activate(setting) {
  const seen = { messages: [], running: new Set(), commands: {} };
  const modules = {
    vscode: {
      workspace: {
        workspaceFolders: [{ uri: { fsPath: __dirname } }],
        getConfiguration: () => ({ get: () => setting }),
        onDidChangeConfiguration() {},
      },
      window: { showErrorMessage: (message) => seen.messages.push(message) },
      commands: { registerCommand: (name, run) => (seen.commands[name] = run) },
    },
    "vscode-languageclient/node": {
      LanguageClient: class {
        constructor(_id, _name, server) {
          this.start = () => seen.running.add(server);
          this.isRunning = () => seen.running.has(server);
          this.dispose = () => seen.running.delete(server);
        }
      },
    },
  };
  const extension = {};
  const source = fs.readFileSync(path.join(__dirname, "../extension.js"), "utf8");
  compileFunction(source, ["require", "exports"])((name) => modules[name] ?? require(name), extension);
  await extension.activate({ subscriptions: [] });
  return { ...seen, extension };
}

test("a missing program is named, with the setting", async () => {
  const { messages, running } = await activate("bin/absent");
  assert.equal(running.size, 0);
  assert.ok(messages[0].includes(`"${path.join(__dirname, "bin/absent")}", which was not found`));
  assert.match(messages[0], /ish\.path/);
});

test("one server runs, however often it is restarted", async () => {
  const { running, commands, extension } = await activate(process.execPath);
  await Promise.all([commands["ish.restartServer"](), commands["ish.restartServer"]()]);
  assert.deepEqual([...running], [{ command: process.execPath, args: ["lsp"] }]);
  await extension.deactivate();
  assert.equal(running.size, 0);
});
