// Drives ish with the official TypeScript client: `node client.js stdio` or `node client.js http`, in an empty workspace.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { createInterface } from "node:readline";

import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { StreamableHTTPClientTransport } from "@modelcontextprotocol/sdk/client/streamableHttp.js";
import { ElicitRequestSchema } from "@modelcontextprotocol/sdk/types.js";

async function stdio() {
  await drive(new StdioClientTransport({ command: "ish", args: ["mcp", "stdio", "--policy", "strict"], env: process.env }));
}

async function http() {
  const server = spawn("ish", ["mcp", "serve", "--port", "0", "--policy", "strict"], { stdio: ["ignore", "inherit", "pipe"] });
  const exited = once(server, "exit");
  try {
    const lines = createInterface(server.stderr)[Symbol.asyncIterator]();
    const lastWord = async () => (await lines.next()).value.split(" ").at(-1);
    const [token, url] = [await lastWord(), new URL(await lastWord())];
    await assert.rejects(new Client({ name: "stranger", version: "1" }).connect(new StreamableHTTPClientTransport(url)), { code: 401 });
    await drive(new StreamableHTTPClientTransport(url, { requestInit: { headers: { Authorization: `Bearer ${token}` } } }));
  } finally {
    server.kill();
  }
  assert.deepEqual(await exited, [0, null]);
}

async function drive(transport) {
  const client = new Client({ name: "test", version: "1" }, { capabilities: { elicitation: {} } });
  let reply;
  client.setRequestHandler(ElicitRequestSchema, () => reply);
  await client.connect(transport);
  const call = async (name, args, options) => {
    const { content, isError } = await client.callTool({ name, arguments: args }, undefined, options);
    return isError ? { error: JSON.parse(content[0].text).error.code } : content[0].text;
  };
  const bash = (code, options) => call("run", { code, language: "bash" }, options);
  try {
    assert.ok((await client.listTools()).tools.some((tool) => tool.name === "run"));
    assert.equal(await bash("greet() { echo hello $1; }"), "");
    assert.equal(await bash("greet world"), "hello world");

    assert.deepEqual(await bash("echo x > ../outside"), { error: "E_OUTSIDE_WORKSPACE" });
    assert.ok(!existsSync("../outside"));

    writeFileSync("notes", "precious");
    reply = { action: "cancel" };
    assert.deepEqual(await bash("rm notes"), { error: "E_NEEDS_APPROVAL" });
    reply = { action: "decline" };
    assert.deepEqual(await bash("rm notes"), { error: "E_POLICY_DENY" });
    assert.ok(existsSync("notes"));
    reply = { action: "accept", content: { approve: true } };
    assert.equal(await bash("rm notes"), "");
    assert.ok(!existsSync("notes"));

    assert.match(await call("undo", {}), /restored/);
    assert.equal(readFileSync("notes", "utf8"), "precious");

    const abort = new AbortController();
    const onprogress = ({ message }) => message === "waiting" && abort.abort();
    await assert.rejects(bash("echo waiting; sleep 600", { signal: abort.signal, onprogress }));
    assert.equal(await bash("greet again"), "hello again");
  } finally {
    await client.close();
  }
}

await { stdio, http }[process.argv[2]]();
