"""Runs untrusted shell code from Python, with only the standard library. Any MCP client works as well."""

import json
import subprocess


class Sandbox:
    """One sandbox, whose files and variables last until it is closed. Flags are those of `ish --sandbox`."""

    def __init__(self, *flags):
        self._server = subprocess.Popen(
            ["ish", "--sandbox", *flags, "mcp", "stdio"], stdin=subprocess.PIPE, stdout=subprocess.PIPE, encoding="utf-8"
        )
        self._id = 0
        client = {"name": "sandbox.py", "version": "1"}
        self._request("initialize", {"protocolVersion": "2025-11-25", "capabilities": {}, "clientInfo": client})
        self._send({"method": "notifications/initialized"})

    def run(self, code, language="bash"):
        """Gives the text of the result, and whether the code failed."""
        result = self._request("tools/call", {"name": "run", "arguments": {"code": code, "language": language}})
        return "".join(part["text"] for part in result["content"]), result.get("isError", False)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self._server.communicate()

    def _send(self, message):
        print(json.dumps({"jsonrpc": "2.0", **message}), file=self._server.stdin, flush=True)

    def _request(self, method, params):
        self._id += 1
        self._send({"id": self._id, "method": method, "params": params})
        for line in self._server.stdout:
            reply = json.loads(line)
            if reply.get("id") != self._id or "method" in reply:
                continue
            if "error" in reply:
                raise RuntimeError(reply["error"]["message"])
            return reply["result"]
        raise RuntimeError("ish has ended")


if __name__ == "__main__":
    with Sandbox("--env", "WHO=world") as box:
        box.run('greet() { echo "hello $WHO"; }; greet > note')
        print(box.run("tr a-z A-Z < note")[0])
        print(box.run('cat("note") | words | len', "ish")[0])
        print("failed:", json.dumps(box.run("python3 -V")[1]))
