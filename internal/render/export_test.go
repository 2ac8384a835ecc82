package render

import (
	"github.com/ish-lang/ish/internal/diag"
	"github.com/ish-lang/ish/internal/value"
)

// The tests run ish code, and the root package imports this one.

const (
	Red, Yellow        = string(red), string(yellow)
	MaxLines, Ellipsis = maxLines, ellipsis
)

var (
	Coloured         = Screen{colour: true}
	Width, ErrorJSON = width, errorJSON
)

func (s Screen) Container(v value.Value) string    { return s.container(v) }
func (s Screen) Table(rows []value.Value) []string { return s.table(rows) }
func (s Screen) ErrorText(e *diag.Error) string    { return s.errorText(e) }
