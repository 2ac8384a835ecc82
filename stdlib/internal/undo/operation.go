package undo

import (
	"io"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/ish-lang/ish/internal/diag"
	"github.com/ish-lang/ish/internal/effect"
	"github.com/ish-lang/ish/internal/host"
	"github.com/ish-lang/ish/internal/value"
)

const maxOperations = 10_000

// An operation is one item of a plan.
type operation struct{ op, path, content, dest string }

// kinds gives each op its name in a summary, and the field that it needs besides its path.
func kinds() map[string][2]string {
	return map[string][2]string{
		"write": {"writes", "content"}, "append": {"appends", "content"}, "rm": {"deletes"},
		"mkdir": {"mkdirs"}, "copy": {"copies", "dest"}, "move": {"moves", "dest"},
	}
}

func parseOperations(list value.Value) ([]operation, error) {
	if !list.IsArray() {
		return nil, diag.New(diag.BadArg, "a plan is an Array of operations, or the Record that plan gave")
	}
	var all []operation
	known := kinds()
	err := list.Each(func(item value.Value) error {
		if len(all) == maxOperations {
			return diag.New(diag.BadArg, "a plan can have %d operations at most", maxOperations)
		}
		o, err := parseOperation(item, known)
		all = append(all, o)
		return inOperation(len(all), err)
	})
	return all, err
}

func inOperation(number int, err error) error {
	if err == nil || diag.From(err).Code.Unwinding() != diag.Catchable {
		return err
	}
	e := diag.From(err).With("operation", number)
	e.Message = "operation " + value.Int(number).String() + ": " + e.Message
	return e
}

func parseOperation(item value.Value, known map[string][2]string) (operation, error) {
	fields := map[string]string{}
	if !item.IsRecord() {
		return operation{}, diag.New(diag.BadArg, "it must be a Record such as {op: \"rm\", path: \"old.txt\"}")
	}
	for name, text := range item.Record().All() {
		if name == "to" {
			name = "dest"
		}
		if _, twice := fields[name]; twice || !text.IsString() {
			return operation{}, diag.New(diag.BadArg, "%s must be one String", name)
		}
		fields[name] = text.Str()
	}
	kind, ok := known[fields["op"]]
	if !ok {
		names := slices.Sorted(maps.Keys(known))
		return operation{}, diag.New(diag.BadArg, "op must be one of %s", strings.Join(names, ", ")).Suggest(fields["op"], names)
	}
	needed := slices.DeleteFunc([]string{"op", "path", kind[1]}, func(name string) bool { return name == "" })
	for _, name := range slices.Sorted(maps.Keys(fields)) {
		if !slices.Contains(needed, name) {
			return operation{}, diag.New(diag.BadArg, "%s takes no %s", fields["op"], name).Suggest(name, needed)
		}
	}
	for _, name := range needed {
		if text, given := fields[name]; !given || text == "" && name != "content" {
			return operation{}, diag.New(diag.BadArg, "%s needs a %s", fields["op"], name)
		}
	}
	return operation{fields["op"], fields["path"], fields["content"], fields["dest"]}, nil
}

func (o operation) targets() []host.Target {
	const replaced = effect.WriteLocal | effect.Destructive
	switch o.op {
	case "rm":
		return []host.Target{{Path: o.path, Classes: effect.Destructive}}
	case "copy":
		return []host.Target{{Path: o.path, Classes: effect.ReadLocal}, {Path: o.dest, Classes: effect.ReadLocal | effect.WriteLocal}}
	case "move":
		return []host.Target{{Path: o.path, Classes: effect.Destructive}, {Path: o.dest, Classes: replaced}}
	}
	return []host.Target{{Path: o.path, Classes: effect.WriteLocal}}
}

// perform makes any folder that is missing above what it writes.
func (o operation) perform(h *host.Handle) error {
	if o.op == "rm" {
		return h.RemoveAll(o.path)
	}
	writer := h.Only(effect.ReadLocal | effect.WriteLocal)
	made := o.targets()[len(o.targets())-1].Path
	if folder, _ := filepath.Split(strings.TrimRight(made, "/")); folder != "" {
		if err := writer.MkdirAll(folder); err != nil {
			return err
		}
	}
	switch o.op {
	case "mkdir":
		return writer.MkdirAll(o.path)
	case "copy":
		return writer.Copy(o.path, o.dest)
	case "move":
		return h.Rename(o.path, o.dest)
	case "write":
		return writer.WriteFile(o.path, []byte(o.content))
	}
	f, err := writer.Append(o.path)
	if err != nil {
		return err
	}
	defer f.Close()
	if _, err := io.WriteString(f, o.content); err != nil {
		return err
	}
	return f.Close()
}
