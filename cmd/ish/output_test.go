//go:build unix

package main

import (
	"path/filepath"
	"strings"
	"testing"
)

const manyRows = `range(2000) | map(fn(i) => {id: i, square: str(i * i)})`

func TestHandlesOutliveTheirProcess(t *testing.T) {
	p := newProject(t, "sub/.keep", "")
	p.agent(manyRows).says("@handle h1\n@shape array<record{id:int,square:str}>\n@items 2000\n@bytes ").says("\n@omitted 1997\n@hint ")
	p.agent(`handle("h1")[1999].square`).prints("3996001\n")
	p.ish("-c", `handles() | select("id", "items")`).prints("[{id: \"h1\", items: 2000}]\n")
	p.ish("--agent", "--workspace", "sub", "-c", `handle("h1")`).exits(64)
	p.with("IRONSHELL_SESSION=other").agent(`handle("h1")`).exits(64)
	p.agent(`[handle_drop("h1"), handle_drop("h1")] == [true, false]`).prints("true\n")
	p.with("IRONSHELL_HANDLE_BYTES=20").agent(`range(100) | map(str) | join("\n")`).
		prints("@handle h2\n@shape str\n@items 100\n@bytes 289\n0\n1\n2\n3\n4\n@omitted 92 lines, 271 bytes\n97\n98\n99\n" +
			"@hint handle(\"h2\") | budget(1000, 10) reads on; or | grep(\"…\")\n")
}

func TestOnlyTheLastValueIsShortened(t *testing.T) {
	p, long := newProject(t), strings.Repeat("x ", 2000)
	p.agent(`print("x " * 2000)`).prints(long + "\n")
	p.with("IRONSHELL_HANDLE_BYTES=0").agent(`"x " * 2000`).prints(long + "\n")
	p.ish("--agent", "--budget", "9", "--json", "-c", `"x " * 2000`).prints(`"` + long + "\"\n")
	p.ish("--agent", "--deterministic", "-c", `"x " * 2000`).prints(`"` + long + "\"\n")
	p.with("IRONSHELL_MODE=agent", "IRONSHELL_HANDLE_BYTES=1").ish("help", "take").exits(0).hides("@handle")
	p.agent("handles() | len").prints("0\n")
}

func TestTokenBudget(t *testing.T) {
	p := newProject(t)
	p.ish("--budget", "200", "-c", manyRows).says("\n@page elided=").says("\ttotal=2000\ttruncated=true\n")
	p.with("IRONSHELL_TOKEN_BUDGET=200").agent(manyRows).says("\tnext=handle(\"h1\") | budget(")
	p.with("IRONSHELL_TOKEN_BUDGET=200").ish("--agent", "--budget", "99999", "-c", manyRows).exits(0).hides("@page").hides("@handle")
	p.ish("--budget", "0", "-c", "1").exits(2)
	for _, setting := range []string{"TOKEN_BUDGET=many", "HANDLE_BYTES=-1", "DETERMINISTIC=maybe"} {
		p.with("IRONSHELL_"+setting).ish("-c", "1").exits(2)
	}
}

func TestHandlesAreOutOfAProgramsReach(t *testing.T) {
	p := newProject(t).confined()
	p.with("IRONSHELL_SESSION_DIR=" + p.work).agent("1").exits(2)
	p = p.with("IRONSHELL_SESSION_DIR=" + filepath.Join(p.home, "kept"))
	p.agent(manyRows).says("@handle h1")
	p.contained("sh -c 'cat ../kept/handles/*/h1; rm -r ../kept/handles'").hides("square")
	p.agent(`handle("h1") | len`).prints("2000\n")
}

func TestDeterministicOutput(t *testing.T) {
	p := newProject(t).with("IRONSHELL_DETERMINISTIC=1")
	const code = "print(`sh -c 'date +%Z; echo $LANG $LC_ALL $COLUMNS $TERM'` | trim); {b: 1, a: 2}"
	const want = "UTC\nC.UTF-8 dumb\n{\"a\":2,\"b\":1}\n"
	p.ish("-c", code).prints(want)
	p.with("TZ=Asia/Tokyo", "LC_ALL=C", "LANG=de_DE.UTF-8", "COLUMNS=20", "TERM=xterm").ish("-c", code).prints(want)
	probe := p.command("ish", "--bash", "-c", "[ -t 1 ] || sh -c '[ -t 1 ] || [ -t 2 ] || echo neither'")
	if got := startTerminal(t, probe).finish(0); got != "neither\n" {
		t.Errorf("on a terminal, got %q", got)
	}
}
