package main

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"text/tabwriter"
	"unicode"

	"github.com/ish-lang/ish"
	"github.com/ish-lang/ish/internal/builtin"
	"github.com/ish-lang/ish/internal/render"
	"github.com/ish-lang/ish/internal/value"
)

// explainScript prints what a script may do, in place of running it.
func (s *settings) explainScript(ctx context.Context, script ish.Script) error {
	session, err := s.newSession()
	if err != nil {
		return err
	}
	defer session.Close()
	explanation, err := session.Explain(ctx, script)
	switch {
	case err != nil:
		return err
	case s.json:
		return s.printer().Value(ctx, value.Value(explanation.Record))
	}
	return s.printer().Line(ctx, explanationText(value.Value(explanation.Record)))
}

func explanationText(explanation value.Value) string {
	var text strings.Builder
	fmt.Fprintf(&text, "classes: %s\n", strings.Join(stringsAt(explanation, "classes"), ", "))
	table := tabwriter.NewWriter(&text, 0, 0, 2, ' ', 0)
	for _, item := range builtin.Option(explanation, "items").Items() {
		place := fmt.Sprintf("%s:%d", showWord(stringAt(item, "file")), builtin.Option(item, "line").Int())
		fmt.Fprintf(table, "%s\t%s\t%s\n", place, stringAt(item, "verdict"), itemText(item))
	}
	_ = table.Flush() // into memory
	text.WriteString(render.Visible(stringAt(explanation, "note")))
	return strings.TrimSuffix(text.String(), "\n")
}

// itemText says what is run, what that does, and what stands against it.
func itemText(item value.Value) string {
	subject := strings.TrimSpace(stringAt(item, "builtin") + " " + showWords(stringsAt(item, "argv"), " "))
	details := itemDetails(item)
	if why := stringAt(item, "unknown"); why != "" {
		details = []string{why}
	}
	text := strings.Join(slices.DeleteFunc([]string{subject, strings.Join(details, "; ")}, func(s string) bool { return s == "" }), ": ")
	if rule := stringAt(item, "rule"); rule != "" && stringAt(item, "verdict") != "allow" {
		text += "  [" + render.Visible(rule) + "]"
	}
	return text
}

func itemDetails(item value.Value) (details []string) {
	targets := map[string][]string{"network": stringsAt(item, "hosts")}
	for _, path := range builtin.Option(item, "paths").Items() {
		classes := stringsAt(path, "classes")
		gravest := classes[len(classes)-1]
		targets[gravest] = append(targets[gravest], stringAt(path, "path"))
	}
	verbs := map[string]string{"read_local": "reads", "write_local": "writes", "destructive": "destroys", "network": "reaches"}
	for _, class := range stringsAt(item, "classes") {
		switch {
		case len(targets[class]) > 0:
			details = append(details, verbs[class]+" "+showWords(targets[class], ", "))
		case class != "exec" && class != "read_local":
			details = append(details, class)
		}
	}
	return details
}

func showWords(words []string, between string) string {
	shown := make([]string, len(words))
	for i, word := range words {
		shown[i] = showWord(word)
	}
	return strings.Join(shown, between)
}

// showWord quotes a word that could pass for several, or for more lines of the list.
func showWord(word string) string {
	if word == "" || strings.ContainsFunc(word, func(c rune) bool { return !unicode.IsPrint(c) || strings.ContainsRune(` "';`, c) }) {
		return fmt.Sprintf("%q", word)
	}
	return word
}

func stringAt(record value.Value, key string) string {
	if text := builtin.Option(record, key); text.IsString() {
		return text.Str()
	}
	return ""
}

func stringsAt(record value.Value, key string) (texts []string) {
	for _, item := range builtin.Option(record, key).Items() {
		texts = append(texts, item.Str())
	}
	return texts
}
