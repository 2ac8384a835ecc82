package repl

import (
	"cmp"
	"context"
	"io/fs"
	"path/filepath"
	"runtime"
	"strings"

	"github.com/ish-lang/ish/internal/effect"
	"github.com/ish-lang/ish/internal/host"
	"github.com/ish-lang/ish/internal/render"
)

// completePath completes the last part of a path, as it is written after the given quote.
// A program's name is sought along PATH, unless it has a slash.
func (c completer) completePath(written string, quote byte, isProgram bool) (typed string, choices []string) {
	if c.noPaths {
		return "", nil
	}
	dir, env := c.session.Place()
	machine, err := host.New(host.Config{Dir: dir, Env: env})
	if err != nil {
		return "", nil
	}
	defer machine.Close()
	budget := host.NewBudget(context.Background(), host.Limits{})
	defer budget.Close()
	h := machine.Handle(budget, effect.ReadLocal)

	split := strings.LastIndexByte(written, '/') + 1
	folder, typed := unescape(written[:split], quote), written[split:]
	if below, ok := strings.CutPrefix(written, "~/"); ok && quote == '`' {
		home, _ := h.Home()
		folder = home + "/" + unescape(strings.TrimSuffix(below, typed), quote)
	}
	folders, onPath := []string{folder}, isProgram && folder == ""
	if onPath {
		path, _, _ := h.Getenv("PATH")
		folders = filepath.SplitList(path)
	}
	for _, folder := range folders {
		entries, _ := h.ReadDir(cmp.Or(folder, ".")) // what cannot be listed offers nothing
		for _, entry := range entries {
			name, ok := escape(entry.Name(), quote)
			if !ok || !strings.HasPrefix(name, typed) || name[0] == '.' && typed == "" {
				continue
			}
			info, err := h.Stat(cmp.Or(folder, ".") + "/" + entry.Name())
			switch isDir := err == nil && info.IsDir(); {
			case isDir && !onPath:
				choices = append(choices, name+"/")
			case !isProgram, err == nil && isExecutable(info):
				choices = append(choices, name)
			}
		}
	}
	return typed, choices
}

func isExecutable(info fs.FileInfo) bool {
	return info.Mode().IsRegular() && (info.Mode()&0o111 != 0 || runtime.GOOS == "windows")
}

// special lists the characters that need a backslash after a quote.
func special(quote byte) string {
	switch quote {
	case '"':
		return `"\$`
	case '`':
		return " `'\"\\$|&;<>()*?[]{}~#"
	default:
		return ""
	}
}

// escape spells a file's name so that it stays text, if that can be done on one visible line.
func escape(name string, quote byte) (written string, ok bool) {
	var b strings.Builder
	for _, r := range name {
		if strings.ContainsRune(special(quote), r) {
			b.WriteByte('\\')
		}
		b.WriteRune(r)
	}
	unspeakable := render.Visible(name) != name || strings.Contains(name, newlineMark)
	return b.String(), !unspeakable && (quote != '\'' || !strings.Contains(name, "'"))
}

func unescape(written string, quote byte) string {
	var b strings.Builder
	for i := 0; i < len(written); i++ {
		if written[i] == '\\' && i+1 < len(written) && strings.IndexByte(special(quote), written[i+1]) >= 0 {
			i++
		}
		b.WriteByte(written[i])
	}
	return b.String()
}
