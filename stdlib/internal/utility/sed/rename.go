package sed

import (
	"errors"
	"slices"

	"github.com/ish-lang/ish/internal/shell/ere"
	"github.com/ish-lang/ish/stdlib/internal/utility"
)

// Renamer gives a function that applies s commands to a name, as tar --transform does.
func Renamer(c *utility.Call, expressions []string) (func(string) (string, error), error) {
	var pieces []piece
	for _, text := range expressions {
		pieces = append(pieces, piece{text, func(int) string { return "Invalid transform expression" }})
	}
	s, err := parse(pieces, ere.Options{Syntax: ere.Basic, Dialect: ere.Sed, Bytes: !c.IsUTF8()}, c.Budget)
	if err != nil {
		return nil, err
	}
	if slices.ContainsFunc(s.commands, func(c command) bool { return c.name != 's' }) {
		return nil, errors.New("a transform expression takes only s commands")
	}
	e := &editor{Call: c, script: s, bytes: !c.IsUTF8()}
	return func(name string) (string, error) {
		e.space.text = []byte(name)
		for _, command := range s.commands {
			if _, err := e.substitute(command.swap); err != nil {
				return "", err
			}
		}
		return string(e.space.text), nil
	}, nil
}
