package forecast

import (
	"slices"
	"strings"

	"github.com/ish-lang/ish/internal/effect"
	"github.com/ish-lang/ish/internal/policy/profile"
	"github.com/ish-lang/ish/internal/value"
)

// instanceMember lists the use of a property or a method. The effects are those of all members with its name.
func (w *walk) instanceMember(name string, isCall bool, effects effect.Set, args []form) {
	key, file := strings.ToLower(name), profile.Unknown
	switch key {
	case "stop", "reset", "restart", "getbytes": // the clock, and random numbers
		return
	case "flush", "close", "dispose": // the file is listed where it is opened
		return
	case "load", "save":
		file = fileIn(args, 0)
	}
	if isCall || effects&effect.All != effect.ReadLocal {
		w.member("."+name, effects, profile.AddPath(nil, file, effects&fileClasses))
	}
}

// staticMember lists the use of a static member, or of the constructor if it is "new".
func (w *walk) staticMember(typeName, name string, effects effect.Set, args []form) {
	short, key := strings.ToLower(typeName[strings.LastIndex(typeName, ".")+1:]), strings.ToLower(name)
	label, classes := "["+typeName+"]::"+name, effects&fileClasses
	var paths []profile.Path
	switch {
	case strings.HasSuffix(key, "currentdirectory") && !strings.HasPrefix(key, "get"):
		w.move()
	case short == "process" && key == "start" && len(args) > 0 && args[0].kind == text:
		arguments := strings.Join(texts(wordsOf(listOf(args[1:]...))), " ")
		w.program(label, commandLine(args[0].text, arguments), "")
		effects &= effect.Process
	case short == "xmlwriter" && key == "create":
		paths = profile.AddPath(nil, fileIn(args, 0), effect.ReadLocal|effect.WriteLocal)
		effects |= effect.WriteLocal
	case key == "exists", key == "setenvironmentvariable":
	case slices.Contains([]string{"copy", "createfromdirectory", "extracttodirectory", "extracttofile"}, key):
		paths = profile.AddPath(profile.AddPath(nil, fileIn(args, 0), effect.ReadLocal), fileIn(args, 1), classes)
	case key == "move":
		paths = profile.AddPath(profile.AddPath(nil, fileIn(args, 0), classes), fileIn(args, 1), classes)
	case slices.Contains([]string{"file", "directory", "filestream", "streamreader", "streamwriter", "zipfile"}, short) && !strings.Contains(key, "temp"):
		if len(args) > 0 {
			paths = profile.AddPath(nil, fileIn(args, 0), classes)
		}
	case classes != effect.ReadLocal || profile.IsComputed(typeName) && key != "new":
		paths = profile.AddPath(nil, profile.Unknown, classes)
	}
	w.member(label, effects, paths)
}

func (w *walk) newObject(typeName string, lists []form) {
	literal := value.String(typeName)
	if profile.IsComputed(typeName) {
		literal = value.Null()
	}
	effects := w.pwshDecl("new").For([]value.Value{literal}).Effects
	for _, list := range lists {
		if list.kind != anything && list.items == nil {
			list = listOf(list)
		}
		w.staticMember(typeName, "new", effects, list.spread())
	}
}

func (w *walk) member(label string, effects effect.Set, paths []profile.Path) {
	switch item := (Item{Builtin: label, Classes: effects}); {
	case effects&effect.Exec != 0:
		w.unknown(item, "a method that may start a program or run code")
		w.move()
	case effects&effect.Process != 0: // its files are those of the process table
		w.add(item)
	case paths != nil:
		item.Paths = paths
		w.add(item)
	}
}

// fileIn gives the file that an argument names.
func fileIn(args []form, i int) string {
	if i >= len(args) || slices.ContainsFunc(args[:i], func(f form) bool { return f.kind == several }) {
		return profile.Unknown
	}
	return notHome(strings.ReplaceAll(args[i].word(), `\`, "/"))
}
