package bash

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/mattn/go-runewidth"

	"github.com/ish-lang/ish/internal/builtin"
	"github.com/ish-lang/ish/internal/diag"
	"github.com/ish-lang/ish/internal/effect"
	"github.com/ish-lang/ish/internal/host"
	"github.com/ish-lang/ish/internal/value"
	"github.com/ish-lang/ish/stdlib/internal/shell"
	"github.com/ish-lang/ish/stdlib/internal/shell/builtins"
)

func interactDecls() []*builtin.Decl {
	return []*builtin.Decl{
		{
			Signature: "bash.select(name: String, choices: Array, first: Bool = true) -> Bool",
			Effects:   effect.ReadLocal,
			Summary:   "One turn of `select`: shows the menu, and reads a choice into a variable. It is false at the end of input.",
			Detail:    "After the first turn, the menu is shown again only for an empty reply.",
			Example:   "bash.redirect([\"<<<\", \"2\\n\"], fn() { bash.select(\"x\", [\"a\", \"b\"]) })\nbash.var(\"x\")  #=> \"b\"",
			Run:       inShell(selectTurn),
		},
		{
			Signature: "bash.time(body: Function, posix: Bool = false) -> Null",
			Effects:   effect.ReadLocal,
			Summary:   "Runs commands, and reports their times on standard error in the form of `TIMEFORMAT`.",
			Example:   "bash.time(fn() { `false` })\nbash.status()  #=> 1",
			Run:       acting(timeBody),
		},
	}
}

func selectTurn(p *shell.Proc, args []value.Value) (value.Value, error) {
	choices := make([]string, len(args[1].Items()))
	for i, item := range args[1].Items() {
		var err error
		if choices[i], err = shell.Text(item); err != nil {
			return value.Null(), err
		}
	}
	if len(choices) == 0 {
		p.SetStatus(0)
		return value.Bool(false), nil
	}
	reply := ""
	for shows := args[2].IsTrue() || p.Value("REPLY") == ""; reply == ""; shows = true {
		prompt, isSet := p.Lookup("PS3")
		if !isSet {
			prompt = "#? "
		}
		columns, _ := strconv.Atoi(p.Value("COLUMNS"))
		if shows {
			prompt = menu(choices, cmp.Or(max(columns, 0), 80)) + prompt
		}
		_ = p.Write(2, prompt) // the answer matters even if the question cannot be shown
		if answered, err := builtins.ReadReply(p); !answered {
			p.SetStatus(1)
			return value.Bool(false), cmp.Or(err, p.Write(1, "\n"))
		}
		reply = p.Value("REPLY")
	}
	chosen := ""
	if n, _ := strconv.Atoi(strings.TrimSpace(reply)); 1 <= n && n <= len(choices) {
		chosen = choices[n-1]
	}
	return value.Bool(true), p.Set(args[0].Str(), chosen)
}

// menu numbers choices down as many columns as fit, unless one row would hold them all.
func menu(choices []string, width int) string {
	const tab = 8
	digits, cell := len(strconv.Itoa(len(choices))), 0
	for _, choice := range choices {
		cell = max(cell, digits+len(") ")+runewidth.StringWidth(choice)+2)
	}
	rows := (len(choices)-1)/max(width/cell, 1) + 1
	if rows == 1 {
		rows = len(choices)
	}
	var out strings.Builder
	for row := range rows {
		at, places := 0, len(strconv.Itoa(rows))
		for i := row; i < len(choices); i += rows {
			start := i / rows * cell
			for ; at/tab < start/tab; at += tab - at%tab {
				out.WriteByte('\t')
			}
			entry := fmt.Sprintf("%*s%*d) %s", start-at, "", places, i+1, choices[i])
			out.WriteString(entry)
			at, places = at+runewidth.StringWidth(entry), digits
		}
		out.WriteByte('\n')
	}
	return out.String()
}

func timeBody(p *shell.Proc, args []value.Value) error {
	total := func() host.Usage {
		own, children := p.Host.Usage()
		return host.Usage{User: own.User + children.User, System: own.System + children.System}
	}
	started, before := p.Now(), total()
	err := p.DoFirst(args[0])
	if err != nil && !diag.Is(err, diag.Exited) {
		return err
	}
	elapsed, after := p.Now().Sub(started), total()
	format, isSet := p.Lookup("TIMEFORMAT")
	switch {
	case args[1].IsTrue():
		format = "real %2R\nuser %2U\nsys %2S"
	case !isSet:
		format = "\nreal\t%3lR\nuser\t%3lU\nsys\t%3lS"
	case format == "":
		return err
	}
	report, fault := timeReport(format, max(elapsed, 0), after.User-before.User, after.System-before.System)
	if fault != nil {
		p.Warn("%v", fault)
	} else {
		_ = p.Write(2, report+"\n") // the status is the body's
	}
	return err
}

func timeReport(format string, elapsed, user, system time.Duration) (string, error) {
	var out strings.Builder
	for {
		text, rest, _ := strings.Cut(format, "%")
		if rest == "" {
			return out.String() + format, nil
		}
		out.WriteString(text)
		places, show := 3, builtins.Seconds
		if '0' <= rest[0] && rest[0] <= '9' {
			places, rest = min(int(rest[0]-'0'), 3), rest[1:]
		}
		if after, long := strings.CutPrefix(rest, "l"); long {
			show, rest = builtins.Minutes, after
		}
		letter := rest[:min(len(rest), 1)]
		switch letter {
		case "%":
			out.WriteByte('%')
		case "P":
			fmt.Fprintf(&out, "%.2f", 100*float64(user+system)/float64(max(elapsed, 1)))
		case "R", "E":
			out.WriteString(show(elapsed, places))
		case "U":
			out.WriteString(show(user, places))
		case "S":
			out.WriteString(show(system, places))
		default:
			return "", shell.Faultf("TIMEFORMAT: `%s': invalid format character", letter)
		}
		format = rest[1:]
	}
}
