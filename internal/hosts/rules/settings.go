package rules

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"syscall"

	"github.com/tailscale/hujson"

	"github.com/ish-lang/ish/internal/sources"
)

const (
	maxFile     = 4 << 20
	maxBrackets = 50_000 // the parser recurses on them
)

// A Format is the kind of JSON that a host reads.
type Format int

// The formats.
const (
	JSON      Format = iota
	Commented        // with comments
	JSONC            // with comments and trailing commas
)

// Parse reads an object. A blank text is an empty one.
func (f Format) Parse(text string) (hujson.Value, error) {
	if strings.TrimSpace(text) == "" {
		text = "{}"
	}
	if strings.Count(text, "[")+strings.Count(text, "{") > maxBrackets {
		return hujson.Value{}, fmt.Errorf("it has over %d arrays and objects", maxBrackets)
	}
	root, err := hujson.Parse([]byte(text))
	if err != nil {
		return root, errors.New(strings.TrimPrefix(err.Error(), "hujson: "))
	}
	if root.Value.Kind() != '{' {
		return root, errors.New("it is not an object")
	}
	for v := range root.All() {
		if last := lastIn(v); f != JSONC && last != nil && text[last.EndOffset+len(last.AfterExtra)] == ',' {
			return root, fmt.Errorf("line %d has a trailing comma, which the host does not read", strings.Count(text[:last.EndOffset], "\n")+1)
		}
	}
	if f == JSON && !root.IsStandard() {
		return root, errors.New("it has a comment, which the host does not read")
	}
	return root, nil
}

func lastIn(v *hujson.Value) *hujson.Value {
	if o, ok := v.Value.(*hujson.Object); ok && len(o.Members) > 0 {
		return &o.Members[len(o.Members)-1].Value
	}
	if a, ok := v.Value.(*hujson.Array); ok && len(a.Elements) > 0 {
		return &a.Elements[len(a.Elements)-1]
	}
	return nil
}

// Decode is [json.Unmarshal] for what has been parsed.
func Decode(v hujson.Value, into any) error {
	v = v.Clone()
	v.Minimize()
	return json.Unmarshal(v.Pack(), into)
}

// ReadFile does not wait for a FIFO or swallow a device that stands in a file's place.
func ReadFile(path string) (string, error) {
	if info, err := os.Stat(path); err != nil {
		return "", err
	} else if !info.Mode().IsRegular() || info.Size() > maxFile {
		return "", fmt.Errorf("it is not a plain file of at most %d MB", maxFile>>20)
	}
	content, err := os.ReadFile(path)
	return string(content), err
}

// gather reads the rules in those of the files that exist.
func gather(files []string, read func(file, text string) ([]Rule, error)) (all []Rule, err error) {
	for _, file := range files {
		text, err := ReadFile(file)
		if errors.Is(err, fs.ErrNotExist) || errors.Is(err, syscall.ENOTDIR) {
			continue
		}
		var rules []Rule
		if err == nil {
			rules, err = read(file, sources.Decode(text))
		}
		if err != nil {
			return nil, fmt.Errorf("%s: %w", file, err)
		}
		for _, rule := range rules {
			rule.file = file
			all = append(all, rule)
		}
	}
	return all, nil
}

// decodeText takes any of the formats, since a rule that the person meant should hold.
func decodeText(text string, into any) error {
	root, err := JSONC.Parse(text)
	if err != nil {
		return err
	}
	return Decode(root, into)
}

// filesIn lists those in a folder that have an extension.
func filesIn(folder, extension string) (files []string) {
	entries, _ := os.ReadDir(folder) // most are missing
	for _, entry := range entries {
		if filepath.Ext(entry.Name()) == extension {
			files = append(files, filepath.Join(folder, entry.Name()))
		}
	}
	return files
}

// inProject gives the names within each folder from the project's down to the working directory.
func (at Places) inProject(names ...string) (paths []string) {
	folders := []string{at.Project}
	if below, err := filepath.Rel(at.Project, at.Dir); err == nil && filepath.IsLocal(below) && below != "." {
		for name := range strings.SplitSeq(below, string(filepath.Separator)) {
			folders = append(folders, filepath.Join(folders[len(folders)-1], name))
		}
	}
	for _, folder := range folders {
		for _, name := range names {
			paths = append(paths, filepath.Join(folder, name))
		}
	}
	return paths
}

// folder gives the one that a variable names, or else its usual place in the home folder.
func (at Places) folder(variable, usual string) string {
	return cmp.Or(at.Getenv(variable), filepath.Join(at.Home, usual))
}

// HooksOff gives a file of settings that keeps a host from running a project's hooks, or "".
func HooksOff(host string, at Places) string {
	for _, file := range map[string][]string{"claude": claudeFiles(at), "gemini": geminiFiles(at)}[host] {
		var s struct {
			DisableAllHooks, AllowManagedHooksOnly bool
			HooksConfig                            struct{ Enabled *bool }
		}
		text, _ := ReadFile(file) // the hook reports one that cannot be read
		if decodeText(text, &s) == nil && (s.DisableAllHooks || s.AllowManagedHooksOnly || s.HooksConfig.Enabled != nil && !*s.HooksConfig.Enabled) {
			return file
		}
	}
	return ""
}
