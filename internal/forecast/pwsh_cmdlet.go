package forecast

import (
	"cmp"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/ish-lang/ish/internal/builtin"
	"github.com/ish-lang/ish/internal/effect"
	"github.com/ish-lang/ish/internal/policy/profile"
)

// A binding has what each parameter of a cmdlet may be given.
type binding struct {
	values map[string][]form
	isOpen bool // any may be given anything
}

func (b binding) of(parameter string) []form {
	if b.isOpen {
		return append([]form{{}}, b.values[parameter]...)
	}
	return b.values[parameter]
}

// texts gives each String that a parameter may hold.
func (b binding) texts(parameter string) []string { return texts(wordsOf(listOf(b.of(parameter)...))) }

// bind follows the way in which a cmdlet reads its arguments.
func bind(cmdlet builtin.Cmdlet, args []guess, piped bool) binding {
	b := binding{values: map[string][]form{}}
	give := func(name string, f form) {
		if word, isBare := bareWord(f); isBare {
			f = textOf(word)
		}
		b.values[name] = append(b.values[name], f)
	}
	var positionals [][]form
	waiting := "" // the parameter that was named last, if it has no value yet
	for _, g := range args {
		forms := slices.Concat(combinations([]guess{g})...)
		word, isBare := bareWord(forms[0])
		written, rest, hasColon := strings.Cut(strings.TrimPrefix(word, "-"), ":")
		name, isSwitch, err := cmdlet.Parameter(written)
		switch {
		case mayNameAnything(forms):
			b.isOpen = true
		case strings.HasPrefix(word, "-") && err == nil:
			if b.values[name], waiting = nil, ""; rest != "" {
				give(name, textOf(rest))
			} else if hasColon || !isSwitch {
				waiting = name
			}
		case forms[0].kind == record && !isBare:
			for _, key := range forms[0].keys {
				name, _, _ := cmdlet.Parameter(strings.TrimPrefix(key, "-"))
				for _, f := range forms {
					give(name, f.field(key))
				}
			}
		case waiting != "":
			for _, f := range forms {
				give(waiting, f)
			}
			waiting = ""
		default:
			positionals = append(positionals, forms)
		}
	}
	byPosition, byInput := cmdlet.Takers(slices.Collect(maps.Keys(b.values)), len(positionals))
	for i, names := range byPosition {
		for _, name := range names {
			for _, f := range positionals[i] {
				give(name, f)
			}
		}
	}
	for _, name := range byInput {
		if piped {
			give(name, form{})
		}
	}
	return b
}

// mayNameAnything reports whether it is unknown which parameters an argument names.
func mayNameAnything(choices []form) bool {
	if word, isBare := bareWord(choices[0]); isBare {
		return len(choices) > 1 || profile.IsComputed(word) || word == "--"
	}
	return slices.ContainsFunc(choices, func(f form) bool { return !slices.Equal(f.keys, choices[0].keys) || slices.Contains(f.keys, "splat") })
}

// cmdlet lists what a cmdlet does. Most need no more than their declaration says.
func (w *walk) cmdlet(cmdlet builtin.Cmdlet, effects effect.Set, args []guess, piped bool) {
	w.classes |= effects
	name, _ := cmdlet.Names()
	b, item := bind(cmdlet, args, piped), Item{Builtin: name, Classes: effects}
	switch name {
	case "Set-Location", "Push-Location", "Pop-Location":
		w.move()
	case "Test-Path", "Resolve-Path", "Convert-Path", "Get-Item", "Get-ItemProperty", "Get-ItemPropertyValue": // they only ask facts
	case "Set-Alias", "New-Alias":
		w.alias(b)
	case "Set-Item":
		w.classes |= effect.WriteLocal
		w.places(listOf(slices.Concat(b.of("Path"), b.of("LiteralPath"))...), effect.WriteLocal, true)
	case "Set-Variable", "New-Variable":
		for _, variable := range b.texts("Name") {
			w.pwshVariable(strings.ToLower(variable), false)
		}
	case "ForEach-Object":
		w.instanceMember(profile.Unknown, true, effects, nil)
	case "New-Object":
		for _, typeName := range b.texts("TypeName") {
			w.newObject(typeName, b.of("ArgumentList"))
		}
	case "Start-Process":
		w.startProcess(b)
		item.Classes &= fileClasses | effect.Process
		fallthrough
	default:
		w.reach(item, cmdlet.Files(), b)
	}
}

func (w *walk) reach(item Item, files map[string]effect.Set, b binding) {
	if item.Classes&effect.Exec != 0 {
		w.unknown(item, "code that is translated as the script runs")
		w.move()
		return
	}
	if files == nil && item.Classes&(effect.WriteLocal|effect.Destructive) != 0 { // it chooses them itself
		item.Paths = profile.AddPath(nil, profile.Unknown, item.Classes&fileClasses)
	}
	files = impliedFiles(item.Builtin, files, b)
	naming := 0
	for _, parameter := range slices.Sorted(maps.Keys(files)) {
		places := w.places(listOf(b.of(parameter)...), files[parameter], parameter != "LiteralPath")
		for _, place := range places {
			item.Paths = profile.AddPath(item.Paths, place.text, files[parameter]|item.Classes&effect.ReadLocal)
		}
		naming += min(len(places), 1)
	}
	for _, url := range slices.Concat(b.texts("Uri"), b.texts("Proxy")) {
		if item.Classes&effect.Network != 0 {
			item.Hosts = append(item.Hosts, cmp.Or(profile.Host(url), profile.Unknown))
		}
	}
	used := item.Classes &^ (effect.WriteLocal | effect.Destructive)
	for _, p := range item.Paths {
		used |= p.Classes
	}
	switch item.Classes = used; {
	case naming == 1 && item.Hosts == nil:
		for _, p := range item.Paths {
			w.add(Item{Builtin: item.Builtin, Classes: used, Paths: []profile.Path{p}})
		}
	case item.Paths != nil || used&effect.All&^fileClasses != 0:
		w.add(item)
	}
}

// impliedFiles adds the files that a cmdlet chooses itself, or pieces together.
func impliedFiles(cmdlet string, files map[string]effect.Set, b binding) map[string]effect.Set {
	files = maps.Collect(maps.All(files))
	orHere := func(parameter string) {
		if b.values[parameter] == nil {
			b.values[parameter] = []form{textOf(".")}
		}
	}
	replace := func(parameter string, from []string, change func(string) string) {
		b.values[parameter] = nil
		for _, name := range from {
			b.values[parameter] = append(b.values[parameter], textOf(change(strings.ReplaceAll(name, `\`, "/"))))
		}
	}
	joined := func(folders []string, parameter string) {
		folder := profile.Unknown
		if len(folders) == 1 {
			folder = folders[0]
		}
		replace(parameter, b.texts(parameter), func(name string) string { return path.Join(folder, name) })
	}
	switch cmdlet {
	case "Get-ChildItem":
		if b.values["LiteralPath"] == nil {
			orHere("Path")
		}
	case "Copy-Item", "Move-Item":
		orHere("Destination")
	case "Expand-Archive":
		orHere("DestinationPath")
	case "Compress-Archive":
		replace("DestinationPath", b.texts("DestinationPath"), func(name string) string {
			if path.Ext(name) == "" {
				return concat(name, profile.Unknown)
			}
			return name
		})
	case "Rename-Item":
		folders := slices.Concat(b.texts("Path"), b.texts("LiteralPath"))
		if len(folders) == 1 && !profile.IsComputed(folders[0]) {
			folders[0] = path.Dir(path.Clean(strings.ReplaceAll(folders[0], `\`, "/")))
		}
		joined(folders, "NewName")
		files["NewName"] = effect.Destructive
	case "New-Item":
		if orHere("Path"); b.of("Name") != nil {
			joined(b.texts("Path"), "Name")
			delete(files, "Path")
		}
		if slices.ContainsFunc(b.texts("ItemType"), mayBeHardLink) {
			files["Value"] = effect.WriteLocal
		}
	case "Invoke-WebRequest", "Invoke-RestMethod":
		if b.of("Form") != nil { // whose fields may be files
			replace("Form", []string{profile.Unknown}, path.Clean)
			files["Form"] = effect.ReadLocal
		}
	}
	return files
}

func mayBeHardLink(itemType string) bool {
	return profile.IsComputed(itemType) || strings.HasPrefix(strings.ToLower(itemType), "h")
}

// places gives the files that a value names as a path of PowerShell's.
func (w *walk) places(f form, classes effect.Set, mayBeWild bool) (places []word) {
	for _, name := range texts(wordsOf(f)) {
		name = strings.ReplaceAll(name, `\`, "/")
		drive, _, hasDrive := strings.Cut(strings.ToLower(name), ":")
		switch hasDrive = hasDrive && !strings.Contains(drive, "/"); {
		case hasDrive && (drive == "env" || drive == "variable"):
			w.classes |= effect.WriteLocal
		case hasDrive && (drive == "alias" || drive == "function"):
			if classes != effect.ReadLocal {
				w.anything(nil, "it may change what a name runs")
			}
		case hasDrive, strings.Contains(name, "`"):
			places = append(places, word{text: profile.Unknown})
		case mayBeWild && strings.ContainsAny(name, "*?["):
			places = append(places, word{text: blurGlob(name)})
		default:
			places = append(places, word{text: name})
		}
	}
	return places
}

func (w *walk) alias(b binding) {
	for _, name := range b.texts("Name") {
		if name = strings.ToLower(name); profile.IsComputed(name) {
			w.anything(nil, "it may change what a name runs")
		}
		w.aliases[name] = append(w.aliases[name], b.texts("Value")...)
	}
}

func (w *walk) startProcess(b binding) {
	dir := ""
	if dirs := b.texts("WorkingDirectory"); len(dirs) == 1 {
		dir = dirs[0]
	} else if dirs != nil {
		dir = profile.Unknown
	}
	lists := b.of("ArgumentList")
	if lists == nil {
		lists = []form{listOf()}
	}
	for _, name := range b.texts("FilePath") {
		for _, list := range lists {
			w.program("Start-Process", commandLine(name, strings.Join(texts(wordsOf(list)), " ")), dir)
		}
	}
}

// commandLine gives the words of a program whose arguments .NET splits from one text.
func commandLine(name, arguments string) []word {
	words := []word{{text: name}}
	if strings.ContainsAny(arguments, `"\`+profile.Unknown) {
		return append(words, word{profile.Unknown, true})
	}
	for argument := range strings.FieldsSeq(arguments) {
		words = append(words, word{text: argument})
	}
	return literally(words)
}
