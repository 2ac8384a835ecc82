package shparse

import "github.com/ish-lang/ish/internal/diag"

// ZshWord is [Word] for Zsh.
func ZshWord(source *diag.Source) *Script {
	return (&Script{source: source, Text: source.Text, zsh: &zshNodes{}}).Fragment(0, len(source.Text), false)
}

// ZshDocument is [Document] for Zsh.
func ZshDocument(source *diag.Source) *Script {
	return (&Script{source: source, Text: source.Text, zsh: &zshNodes{}}).Fragment(0, len(source.Text), true)
}
