package hosts

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
)

// A DirFile is where Claude Code reads the folder that a command ended in.
type DirFile string

// CutDirFile takes the last step off a command line of Claude Code's: it writes to the system's temporary folder,
// which the gate closes. For any other text the file is "".
func CutDirFile(line string) (string, DirFile) {
	if os.Getenv("CLAUDECODE") != "1" {
		return line, ""
	}
	step := regexp.MustCompile(` && pwd -P >\| (/[\w./-]*/claude-\w+-cwd)$`).FindStringSubmatchIndex(line)
	if step == nil {
		return line, ""
	}
	file := filepath.Clean(line[step[2]:step[3]])
	if !slices.Contains([]string{"/tmp", filepath.Clean(os.TempDir())}, filepath.Dir(file)) {
		return line, ""
	}
	return line[:step[0]], DirFile(file)
}

// Write does that step. As this is outside the gate, it never replaces a file or follows a link.
func (f DirFile) Write(dir string) error {
	file, err := os.OpenFile(string(f), os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	if err != nil {
		return err
	}
	_, err = fmt.Fprintln(file, resolved(dir, ""))
	return cmp.Or(err, file.Close())
}
