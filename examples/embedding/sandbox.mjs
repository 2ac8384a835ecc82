// Runs untrusted shell code from Node, with no packages. Any MCP client works as well.

import { spawn } from "node:child_process";
import { createInterface } from "node:readline";

// Starts one sandbox, whose files and variables last until it is closed. Flags are those of `ish --sandbox`.
async function openSandbox(...flags) {
  const server = spawn("ish", ["--sandbox", ...flags, "mcp", "stdio"], { stdio: ["pipe", "pipe", "inherit"] });
  const waiting = new Map();
  let lastId = 0;

  const ended = new Promise((_, reject) => {
    server.on("error", reject).on("close", () => reject(new Error("ish has ended")));
    server.stdin.on("error", reject);
  });
  createInterface({ input: server.stdout }).on("line", (line) => {
    const reply = JSON.parse(line);
    if (!reply.method) waiting.get(reply.id)?.(reply);
  });
  const send = (message) => server.stdin.write(JSON.stringify({ jsonrpc: "2.0", ...message }) + "\n");

  async function request(method, params) {
    const id = ++lastId;
    const answered = new Promise((resolve) => waiting.set(id, resolve));
    send({ id, method, params });
    const { result, error } = await Promise.race([answered, ended]);
    waiting.delete(id);
    if (error) throw new Error(error.message);
    return result;
  }

  await request("initialize", { protocolVersion: "2025-11-25", capabilities: {}, clientInfo: { name: "sandbox.mjs", version: "1" } });
  send({ method: "notifications/initialized" });
  return {
    async run(code, language = "bash") {
      const { content, isError = false } = await request("tools/call", { name: "run", arguments: { code, language } });
      return { text: content.map((part) => part.text).join(""), failed: isError };
    },
    close: () => server.stdin.end(),
  };
}

const box = await openSandbox("--env", "WHO=world");
try {
  await box.run('greet() { echo "hello $WHO"; }; greet > note');
  console.log((await box.run("tr a-z A-Z < note")).text);
  console.log((await box.run('cat("note") | words | len', "ish")).text);
  console.log("failed:", (await box.run("node -v")).failed);
} finally {
  box.close();
}
