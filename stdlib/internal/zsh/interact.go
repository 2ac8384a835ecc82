package zsh

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/mattn/go-runewidth"

	"github.com/ish-lang/ish/internal/builtin"
	"github.com/ish-lang/ish/internal/diag"
	"github.com/ish-lang/ish/internal/effect"
	"github.com/ish-lang/ish/internal/value"
	"github.com/ish-lang/ish/stdlib/internal/shell"
	"github.com/ish-lang/ish/stdlib/internal/shell/builtins"
)

func interactDecls() []*builtin.Decl {
	return []*builtin.Decl{
		{
			Signature: "zsh.select(name: String, choices: Array, first: Bool = true) -> Bool",
			Effects:   effect.ReadLocal,
			Summary:   "One turn of `select`: shows the menu, and reads a choice into a variable. It is false at the end of input.",
			Detail:    "After the first turn, the menu is shown again only for an empty reply.",
			Example:   "zsh.redirect([\"<<<\", \"2\\n\"], fn() { zsh.select(\"x\", [\"a\", \"b\"]) })\nzsh.var(\"x\")  #=> \"b\"",
			Run:       inShell(selectTurn),
		},
		{
			Signature: "zsh.time(body: Function, job: String) -> Null",
			Effects:   effect.ReadLocal,
			Summary:   "Runs commands, and reports their times on standard error in the form of `TIMEFMT`, whose `%J` is the job.",
			Detail:    "As in Zsh, nothing is reported for a job that is one builtin or function.",
			Example:   "zsh.time(fn() { `false` }, \"false\")\nzsh.status()  #=> 1",
			Run:       acting(timeBody),
		},
	}
}

func selectTurn(p *shell.Proc, args []value.Value) (value.Value, error) {
	choices, err := textsOf(args[1])
	if args[2].IsTrue() {
		p.SetStatus(0)
	}
	if err != nil || len(choices) == 0 {
		return value.Bool(false), err
	}
	reply := ""
	for shows := args[2].IsTrue(); reply == ""; shows = true {
		prompt := p.ExpandPrompt(p.Value("PS3"))
		if columns, _ := strconv.Atoi(p.Value("COLUMNS")); shows {
			prompt = menu(choices, columns) + prompt
		}
		_ = p.Write(2, prompt) // the answer matters even if the question cannot be shown
		if answered, err := builtins.ReadReply(p); !answered {
			_ = p.Write(2, "\n") // likewise
			return value.Bool(false), err
		}
		reply = p.Value("REPLY")
	}
	chosen := ""
	if n, _ := strconv.Atoi(strings.TrimSpace(reply)); 1 <= n && n <= len(choices) {
		chosen = choices[n-1]
	}
	return value.Bool(true), p.Set(args[0].Str(), chosen)
}

// menu numbers choices down as many columns as fit. With no width they make one row.
func menu(choices []string, width int) string {
	const widest = 1 << 12
	cell, rows := 0, 1
	for _, choice := range choices {
		cell = max(cell, len(strconv.Itoa(len(choices)))+len(") ")+runewidth.StringWidth(choice)+2)
	}
	if width = min(width, widest); width > 0 {
		columns := max((width-1)/cell, 1)
		cell, rows = (width-1)/columns, (len(choices)-1)/columns+1
	}
	var out strings.Builder
	for row := range rows {
		for i := row; i < len(choices); i += rows {
			out.WriteString(runewidth.FillRight(fmt.Sprintf("%d) %s", i+1, choices[i]), cell))
		}
		out.WriteByte('\n')
	}
	return out.String()
}

func timeBody(p *shell.Proc, args []value.Value) error {
	job := args[1].Str()
	command, _, _ := strings.Cut(job, " ")
	if _, isFunction := p.Functions.Get(command); (isFunction || p.Builtin(command) != nil) && !strings.Contains(job, "|") {
		return p.Do(args[0])
	}
	spent := func() (user, system time.Duration) {
		own, children := p.Host.Usage()
		return own.User + children.User, own.System + children.System
	}
	started := p.Now()
	userBefore, systemBefore := spent()
	err := p.DoFirst(args[0])
	if err == nil || diag.Is(err, diag.Exited) {
		user, system := spent()
		report := timeReport(p.Value("TIMEFMT"), job, max(p.Now().Sub(started), 1), user-userBefore, system-systemBefore)
		_ = p.Write(2, report+"\n") // the status is the body's
	}
	return err
}

func timeReport(format, job string, elapsed, user, system time.Duration) string {
	return regexp.MustCompile(`%([*mu]?[EUS]|[JP%])`).ReplaceAllStringFunc(format, func(escape string) string {
		spent := map[byte]time.Duration{'E': elapsed, 'U': user, 'S': system}[escape[len(escape)-1]]
		switch escape[1] {
		case '%':
			return "%"
		case 'J':
			return job
		case 'P':
			return fmt.Sprintf("%d%%", 100*(user+system)/elapsed)
		case 'm':
			return fmt.Sprintf("%dms", spent.Milliseconds())
		case 'u':
			return fmt.Sprintf("%dus", spent.Microseconds())
		case '*':
			return onClock(spent)
		}
		return fmt.Sprintf("%.2fs", spent.Seconds())
	})
}

func onClock(d time.Duration) string {
	switch minutes, seconds := int(d.Minutes()), (d % time.Minute).Seconds(); {
	case d >= time.Hour:
		return fmt.Sprintf("%d:%02d:%05.2f", minutes/60, minutes%60, seconds)
	case d >= time.Minute:
		return fmt.Sprintf("%d:%05.2f", minutes, seconds)
	default:
		return fmt.Sprintf("%.3f", seconds)
	}
}
