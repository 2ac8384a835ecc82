package host

import (
	"cmp"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"syscall"

	"github.com/ish-lang/ish/internal/diag"
	"github.com/ish-lang/ish/internal/effect"
	"github.com/ish-lang/ish/internal/host/vfs"
)

const (
	defaultPath = "/usr/local/bin:/usr/bin:/bin"
	// statusCannotRun is what shells exit with for a program that is there but does not start.
	statusCannotRun = 126
)

// LookPath gives the absolute name of the program that [Handle.Start] would run. It is ReadLocal.
func (h *Handle) LookPath(name string) (string, error) {
	a := action{effect: effect.ReadLocal, op: "look for the program", argv: []string{name}, needsMachine: !h.IsSandbox()}
	return obtain(h, a, func() (string, error) { return h.findProgram(name, h.host.cwd(), h.host.environ()) })
}

// Probe reports whether a name leads to anything but a folder, and whether that can be run. It is ReadLocal, and
// spends nothing on explaining a miss, as most places on a search path are misses.
func (h *Handle) Probe(name string) (found, executable bool) {
	_ = h.onFile(effect.ReadLocal, opStat, name, func(abs string) error {
		info, err := h.host.fs.Stat(abs)
		found = err == nil && !info.IsDir()
		executable = found && h.host.fs.Access(abs, vfs.Execute) == nil
		return nil
	})
	return found, executable
}

func (h *Handle) findProgram(name, dir string, env []string) (string, error) {
	if name == "" {
		return "", diag.New(diag.BadArg, "the name of the program is empty")
	}
	isPath := filepath.Base(name) != name
	folders := []string{""}
	if !isPath {
		list, isSet := lookupEnv(env, "PATH")
		if !isSet {
			list = defaultPath
		}
		folders = filepath.SplitList(list)
	}
	var refusal *diag.Error
	suffixes, _ := lookupEnv(env, "PATHEXT")
	for _, folder := range folders {
		for _, suffix := range ProgramSuffixes(name, suffixes) {
			shown := vfs.Join(folder, name+suffix)
			abs := shown
			if !vfs.IsAbs(abs) {
				abs = vfs.Join(dir, abs)
			}
			switch info, err := h.host.fs.Stat(abs); {
			case isPath && errors.Is(err, fs.ErrPermission):
				refusal = cannotRun(diag.OSDenied, shown, "permission denied", err)
			case err != nil, info.IsDir() && !isPath:
			case info.IsDir():
				refusal = cannotRun(diag.OSDenied, shown, "it is a folder", syscall.EISDIR)
			case h.host.fs.Access(abs, vfs.Execute) != nil:
				refusal = cmp.Or(refusal, cannotRun(diag.OSDenied, shown, "it is not executable", syscall.EACCES).
					WithHint("allow it with chmod +x"))
			default:
				return abs, nil
			}
		}
	}
	if own := h.UtilityPath(filepath.Base(name)); own != "" && (!isPath || isSystemDir(filepath.Dir(name))) {
		return own, nil
	}
	if refusal != nil {
		return "", refusal
	}
	return "", h.missingProgram(name, dir, isPath)
}

// ProgramSuffixes gives the endings that a program's name may leave out, where list is the value of PATHEXT.
func ProgramSuffixes(name, list string) []string {
	if !onWindows {
		return []string{""}
	}
	suffixes := strings.Split(strings.ToLower(cmp.Or(list, ".com;.exe;.bat;.cmd")), ";")
	if filepath.Ext(name) != "" {
		return append([]string{""}, suffixes...)
	}
	return suffixes
}

func (h *Handle) missingProgram(name, dir string, isPath bool) error {
	words := "no such program on the PATH"
	if isPath {
		words = "no such file"
	}
	e := diag.New(diag.ToolMissing, "cannot run %s: %w", quote(name), reworded{words, fs.ErrNotExist})
	if info, err := h.host.fs.Stat(vfs.Join(dir, name)); err == nil && !isPath && !info.IsDir() {
		return e.WithHint("write ./%s for the file in this folder", name)
	}
	if strings.Contains(name, " ") {
		return e.WithHint("give the program and each of its arguments separately")
	}
	return e
}

func cannotRun(code diag.Code, name, why string, cause error) *diag.Error {
	e := diag.New(code, "cannot run %s: %w", quote(name), reworded{why, cause})
	e.Status = statusCannotRun
	return e
}

// explainStart finds the reasons that the system's own errors hide.
func (h *Handle) explainStart(name, abs string, err error) error {
	if !errors.Is(err, syscall.ENOEXEC) && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	line, _ := firstLine(h.host.fs, abs)
	command, isScript := strings.CutPrefix(line, "#!")
	interpreter, _, _ := strings.Cut(strings.TrimSpace(command), " ")
	switch {
	case strings.HasPrefix(line, "\uFEFF#!"):
		return cannotRun(diag.ToolFailed, name, "a byte order mark comes before its #! line", err).
			WithHint("save it as UTF-8 without a BOM")
	case isScript && strings.HasSuffix(line, "\r"):
		return cannotRun(diag.ToolFailed, name, "its #! line ends in a carriage return", err).
			WithHint("save it with LF line ends, not CRLF")
	case isScript && errors.Is(err, fs.ErrNotExist):
		return cannotRun(diag.ToolMissing, name, "its interpreter "+quote(interpreter)+" is missing", err)
	case isScript:
		return cannotRun(diag.ToolFailed, name, "its #! line names no program", err)
	case errors.Is(err, fs.ErrNotExist):
		return cannotRun(diag.ToolMissing, name, "the loader that it was built for is missing", err)
	}
	return cannotRun(diag.ToolFailed, name, "it has no #! line, and is not a program for this system", err).
		WithHint("begin a script with a line such as #!/bin/sh")
}

// firstLine gives as much of a file's first line as can be had cheaply.
func firstLine(fsys vfs.FS, abs string) (string, error) {
	if info, err := fsys.Stat(abs); err != nil || !info.Mode().IsRegular() { // opening a FIFO would wait
		return "", cmp.Or[error](err, syscall.EACCES)
	}
	f, err := fsys.OpenFile(abs, os.O_RDONLY, 0)
	if err != nil {
		return "", err
	}
	defer discard(f)
	head, _ := fill(f, make([]byte, 0, 256))
	line, _, _ := strings.Cut(string(head), "\n")
	return line, nil
}
