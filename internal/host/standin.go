package host

import (
	"bytes"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/ish-lang/ish/internal/effect"
	"github.com/ish-lang/ish/internal/host/vfs"
)

// This file has what must hold, whatever the utility, for one to stand in for the system's program unnoticed.

func (h *Handle) needsNoProcess(u *Utility, c Command, program, dir string) bool {
	switch {
	case c.Background, c.NeedsProcess, len(c.Limits) > 0, filepath.Base(c.Argv[0]) != filepath.Base(program):
		return false
	case c.Umask != nil && u.Effects.Covers(effect.WriteLocal) && *c.Umask != h.Umask():
		return false
	}
	return !dependsOnProcess(dir+"/") && !slices.ContainsFunc(c.Argv, dependsOnProcess) && isSystemsOwn(program)
}

// dependsOnProcess reports whether an argument may name a file that is another to each process, other than its descriptors.
func dependsOnProcess(arg string) bool {
	if number, ok := strings.CutPrefix(arg, "/dev/fd/"); ok {
		return number == "" || strings.Trim(number, "0123456789") != ""
	}
	if _, isStream := streamNamed(arg); isStream || slices.Contains([]string{"/dev/null", "/dev/zero", "/dev/urandom"}, arg) {
		return false
	}
	return strings.Contains(arg+"/", "/proc/") || strings.Contains(arg+"/", "/dev/")
}

// hasPlainEnvironment reports whether nothing changes how a program is loaded, how it reads its flags, or its language.
func hasPlainEnvironment(env []string) bool {
	for _, entry := range env {
		switch name, value, _ := strings.Cut(entry, "="); {
		case name == "POSIXLY_CORRECT", name == "_POSIX2_VERSION", name == "LOCPATH":
			return false
		case value == "":
		case name == "LD_PRELOAD", name == "LD_AUDIT", name == "LD_DEBUG":
			return false
		case name == "LANG", name == "LANGUAGE", name == "LC_ALL", name == "LC_MESSAGES", name == "LC_CTYPE":
			if !isPlainLocale(value) {
				return false
			}
		}
	}
	return true
}

// isPlainLocale reports whether a locale has messages in English, and is installed. For one that is not, a program uses C.
func isPlainLocale(name string) bool {
	return slices.Contains([]string{"C", "POSIX", "C.UTF-8", "C.utf8"}, name) || strings.HasPrefix(name, "en") && hasLocales()
}

var hasLocales = sync.OnceValue(func() bool {
	_, err := os.Stat("/usr/lib/locale/locale-archive")
	return err == nil
})

// hasGNU reports whether the system's basic programs are GNU's, and not BusyBox, BSD's or a rewrite.
var hasGNU = sync.OnceValue(func() bool {
	if runtime.GOOS != "linux" {
		return false
	}
	const smallest, most = "/bin/true", 256 << 10 // a binary that has them all is larger
	if info, err := os.Lstat(smallest); err != nil || !info.Mode().IsRegular() || info.Size() > most {
		return false
	}
	content, _ := os.ReadFile(smallest)
	return bytes.Contains(content, []byte("GNU coreutils"))
})

// An examined program is a file as it was when [isSystemsOwn] last looked into it.
type examined struct {
	modified time.Time
	size     int64
	isOwn    bool
}

var examinedPrograms sync.Map // by path

// isSystemsOwn reports whether a file in the system's folders is the usual program of its name, and no wrapper or look-alike.
func isSystemsOwn(program string) bool {
	info, err := os.Stat(program)
	if err != nil || !hasGNU() {
		return false
	}
	if last, ok := examinedPrograms.Load(program); ok {
		if last := last.(examined); last.modified.Equal(info.ModTime()) && last.size == info.Size() {
			return last.isOwn
		}
	}
	isOwn := info.Mode()&0o001 != 0 && isUsualFile(program)
	examinedPrograms.Store(program, examined{info.ModTime(), info.Size(), isOwn})
	return isOwn
}

func isUsualFile(program string) bool {
	name := filepath.Base(program)
	file, err := filepath.EvalSymlinks(program)
	if base := filepath.Base(file); err != nil || !isSystemDir(filepath.Dir(file)) || base != name && base != "gawk" {
		return false
	}
	shippedAsScript := slices.Contains([]string{"egrep", "fgrep", "gunzip", "zcat"}, name)
	head, _ := firstLine(vfs.Real{}, file) // one that cannot be read is not known
	return shippedAsScript || strings.HasPrefix(head, "\x7fELF")
}
