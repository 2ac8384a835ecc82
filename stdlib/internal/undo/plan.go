package undo

import (
	"crypto/sha256"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"path/filepath"
	"slices"

	"github.com/ish-lang/ish/internal/builtin"
	"github.com/ish-lang/ish/internal/diag"
	"github.com/ish-lang/ish/internal/effect"
	"github.com/ish-lang/ish/internal/host"
	"github.com/ish-lang/ish/internal/host/vfs"
	"github.com/ish-lang/ish/internal/value"
)

const aPlan = `let ops = [{op: "write", path: "a.txt", content: "new\n"}]` + "\n"

var plans = []*builtin.Decl{
	{
		Signature: "plan(ops: Array<Record>) -> {operations: Int, summary: Record, token: String, plan: Array<Record>}",
		Effects:   effect.ReadLocal,
		Targets:   []builtin.Target{{Classes: effect.ReadLocal}},
		Summary:   "Checks a batch of changes and makes none. Its token binds them, and all that their paths hold now.",
		Detail:    "Each has an `op` and a `path`: `write` and `append` with `content`, `copy` and `move` with `dest`, `mkdir`, or `rm`, which takes whole trees.",
		Example:   aPlan + "plan(ops).summary.writes  #=> 1",
		Run:       plan,
	},
	{
		Signature: "plan_diff(ops: Array<Record> | Record) -> {operations: Int, added: Int, removed: Int, diff: String, token: String}",
		Effects:   effect.ReadLocal,
		Targets:   []builtin.Target{{Classes: effect.ReadLocal}},
		Summary:   "Gives what a plan would do as a unified diff, with the counts of lines.",
		Example:   aPlan + `plan_diff(ops).diff  #=> "--- /dev/null\n+++ b/a.txt\n@@ -0,0 +1 @@\n+new\n"`,
		Run:       planDiff,
	},
	{
		Signature: "apply(ops: Array<Record> | Record, token?: String) -> {status: String, applied: Int, token: String}",
		Effects:   effect.ReadLocal | effect.WriteLocal | effect.Destructive,
		Targets:   []builtin.Target{{Classes: effect.ReadLocal | effect.WriteLocal | effect.Destructive}},
		Summary:   "Makes all the changes of a plan or none, with one approval at most.",
		Detail:    "Given a token, or the Record that `plan` gave, it fails with E_BAD_STATE if an operation or a file has changed since.",
		Example:   aPlan + "let checked = plan(ops)\napply(checked).applied  #=> 1\napply(checked)  #!> E_BAD_STATE changed since",
		Run:       apply,
	},
}

// readPlan gives the operations of an Array or of plan's Record, and their token as things are now.
func readPlan(h *host.Handle, given value.Value) (ops []operation, token string, err error) {
	if given.IsRecord() {
		given = builtin.Option(given, "plan")
	}
	if ops, err = parseOperations(given); err != nil {
		return nil, "", err
	}
	sum, seen := sha256.New(), map[string]bool{}
	for i, o := range ops {
		_, _ = fmt.Fprintf(sum, "%q\n", []string{o.op, o.content}) // a hash takes all
		for _, target := range o.targets() {
			path, err := h.Abs(target.Path)
			if _, _ = fmt.Fprintf(sum, "%q\n", path); err == nil && !seen[path] {
				seen[path], err = true, digest(sum, h, path, o.op != "mkdir")
			}
			if err != nil {
				return nil, "", inOperation(i+1, err)
			}
		}
	}
	return ops, fmt.Sprintf("apl_%x", sum.Sum(nil)[:16]), nil
}

// digest writes all that is at a path, and what a link there leads to.
func digest(sum io.Writer, h *host.Handle, root string, deep bool) error {
	target, _ := h.Readlink(root) // most are no links
	_, _ = fmt.Fprintf(sum, "%q\n", target)
	err := h.Walk(root, func(path string, entry fs.DirEntry, err error) error {
		var info fs.FileInfo
		if err == nil {
			info, err = entry.Info()
		}
		if err != nil {
			return err
		}
		_, _ = fmt.Fprintf(sum, "%q %v\n", path, info.Mode())
		switch {
		case !deep, path == root && target != "" && info.IsDir():
			return fs.SkipAll
		case info.Mode()&fs.ModeSymlink != 0:
			target, err := h.Readlink(path)
			_, _ = fmt.Fprintf(sum, "%q\n", target)
			return err
		case !info.Mode().IsRegular():
			return nil
		}
		f, err := h.Open(path)
		if err != nil {
			return err
		}
		defer f.Close()
		_, _ = fmt.Fprintln(sum, info.Size())
		_, err = io.Copy(sum, f)
		return err
	})
	if host.IsMissing(err) {
		return nil
	}
	return err
}

func plan(c *builtin.Context, args []value.Value) (value.Value, error) {
	ops, token, err := readPlan(c.Host, args[0])
	if err == nil {
		_, err = rehearse(c.Host, ops)
	}
	counts, known := map[string]int{}, kinds()
	for _, o := range ops {
		counts[o.op]++
	}
	var summary value.RecordBuilder
	for _, op := range slices.Sorted(maps.Keys(known)) {
		summary.Set(known[op][0], value.Int(counts[op]))
	}
	return value.NewShape("operations", "summary", "token", "plan").New(value.Int(len(ops)), summary.Build(), value.String(token), args[0]), err
}

func apply(c *builtin.Context, args []value.Value) (value.Value, error) {
	ops, token, err := readPlan(c.Host, args[0])
	if err != nil {
		return value.Null(), err
	}
	for _, given := range []value.Value{args[1], builtin.Option(args[0], "token")} {
		if given.IsString() && given.Str() != token {
			return value.Null(), diag.New(diag.BadState, "the plan, or a file that it names, has changed since its token was made").
				WithHint("nothing was changed; plan again, and look at the new diff")
		}
	}
	var targets []host.Target
	for _, o := range ops {
		targets = append(targets, o.targets()...)
	}
	if err := c.Host.Batch("apply the plan", token, targets); err != nil {
		return value.Null(), err
	}
	result, failure, err := c.Script.Journal.Atomically(func() (err error) {
		err = checkReversible(c, targets)
		for i := 0; i < len(ops) && err == nil; i++ {
			err = inOperation(i+1, ops[i].perform(c.Host))
		}
		return err
	})
	if failure != nil && err == nil {
		err = diag.From(failure).With("rolled_back", len(result.Changes))
	}
	return value.NewShape("status", "applied", "token").New(value.String("applied"), value.Int(len(ops)), value.String(token)), err
}

// checkReversible makes sure that all of a plan could be rolled back.
func checkReversible(c *builtin.Context, targets []host.Target) error {
	for _, target := range targets {
		path, err := resolve(c.Host, target.Path, target.Classes&effect.Destructive == 0)
		switch j := c.Script.Journal; {
		case err != nil:
			return err
		case target.Classes == effect.ReadLocal:
		case !j.Covers(path):
			return diag.New(diag.BadArg, "%s could not be rolled back, as it is outside %s", target.Path, j.Workspace)
		case target.Classes&effect.Destructive != 0 || !isFolder(c.Host, path):
			if file := j.Unkept(path, false); file != "" {
				return diag.New(diag.BadArg, "%s could not be rolled back, as it is unreadable or too large for the journal", file)
			}
		}
	}
	return nil
}

func isFolder(h *host.Handle, path string) bool {
	info, err := h.Lstat(path)
	return err == nil && info.IsDir()
}

// resolve gives the real path of a file that need not exist. A link at its end is followed only if asked.
func resolve(h *host.Handle, name string, follow bool) (string, error) {
	path, err := h.Abs(name)
	if err != nil {
		return "", err
	}
	folder, base := vfs.Split(path)
	if follow || base == "" || base == "." || base == ".." {
		if resolved, err := h.RealPath(path); !host.IsMissing(err) || folder == "" {
			return resolved, err
		}
	}
	folder, err = resolve(h, folder, true)
	return filepath.Join(folder, base), err
}
