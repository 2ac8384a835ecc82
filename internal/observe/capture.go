package observe

import (
	"embed"
	"encoding/json"
	"fmt"
	"io/fs"
	"path"
	"strings"
)

//go:embed captures
var captures embed.FS

// A Capture is a real tool's output, in captures/NAME.txt, and what captures/NAME.json says of it.
type Capture struct {
	Name     string   `json:"-"`
	Output   string   `json:"-"`
	Command  []string `json:"command"`
	Status   int      `json:"status"`
	MustKeep []string `json:"must_keep"` // the strings that are needed to fix the failure
	Header   string   `json:"header"`    // the summary's first line, with the true counts
}

// Captures returns the bundled captures.
func Captures() ([]Capture, error) {
	files, err := fs.Glob(captures, "captures/*.json")
	if err != nil {
		return nil, err
	}
	all := make([]Capture, len(files))
	for i, file := range files {
		if all[i], err = readCapture(strings.TrimSuffix(file, ".json")); err != nil {
			return nil, fmt.Errorf("%s: %w", file, err)
		}
	}
	return all, nil
}

func readCapture(stem string) (Capture, error) {
	output, err := captures.ReadFile(stem + ".txt")
	if err != nil {
		return Capture{}, err
	}
	labels, err := captures.ReadFile(stem + ".json")
	if err != nil {
		return Capture{}, err
	}
	c := Capture{Name: path.Base(stem), Output: string(output)}
	err = json.Unmarshal(labels, &c)
	return c, err
}

// Replay gives what would be shown for the capture, and the facts that this lacks.
func (c Capture) Replay() (shown string, lost []string) {
	shown, _ = Text(Command{Args: c.Command}, c.Output, c.Status).Shortest(c.Output, func() string { return Recall("h1") })
	for _, fact := range c.MustKeep {
		if !strings.Contains(shown, fact) {
			lost = append(lost, fact)
		}
	}
	return shown, lost
}
