package forecast

import (
	"slices"
	"strings"

	"github.com/ish-lang/ish/internal/effect"
	"github.com/ish-lang/ish/internal/policy/profile"
)

// This file has what Zsh can do that Bash cannot.

func among(word, list string) bool { return slices.Contains(strings.Fields(list), word) }

// isHook reports whether the shell may call a function by itself.
func isHook(name string) bool {
	return strings.HasPrefix(name, "TRAP") || among(name, "command_not_found_handle command_not_found_handler chpwd zshexit")
}

// decidesCommands reports whether assigning a variable may define or run a command, change an option, or write a file.
func decidesCommands(variable string) bool {
	return among(variable, "functions aliases galiases saliases commands options mapfile NULLCMD READNULLCMD chpwd_functions zshexit_functions")
}

// zshMember lists what a builtin of the zsh module does beyond its namesake for Bash.
func (w *walk) zshMember(member string, c call) {
	switch first := c.arg(0).word(); member {
	case "run":
		if c.arg(0).kind == list && len(c.arg(0).items) == 0 && c.arg(1).kind != null && c.arg(2).kind == null {
			w.program("", []word{{text: "cat"}}, "") // NULLCMD
		}
	case "file_from":
		w.redirect([]word{{text: profile.Unknown + "/zsh" + profile.Unknown}}, effect.WriteLocal|effect.Destructive)
	case "expand":
		w.anything(nil, "text that is expanded again")
	case "prompt":
		if hasSubstitution(first) {
			w.anything(nil, "text that is expanded as a prompt")
		}
	case "glob", "words":
		if slices.ContainsFunc(c.args, hasQualifierCode) {
			w.anything(nil, "a glob qualifier that runs code")
		}
	case "assign", "append", "associate", "local", "export":
		if decidesCommands(first) {
			w.anything(nil, "it may change what a command does")
		}
	case "var", "value", "get":
		if first == "mapfile" {
			w.redirect([]word{{text: profile.Unknown}}, effect.ReadLocal)
		}
	}
}

// hasQualifierCode reports whether a pattern, or a piece of one, may have the qualifier e or +.
func hasQualifierCode(f form) bool {
	if f.kind == record {
		return slices.ContainsFunc(f.items, hasQualifierCode)
	}
	_, list, _ := strings.Cut(f.text, "(")
	for i := range len(list) - 1 {
		next := list[i+1]
		if list[i] == '+' && next >= 'A' || list[i] == 'e' && !strings.ContainsRune("|)", rune(next)) && (next|0x20 < 'a' || next|0x20 > 'z') {
			return true
		}
	}
	return false
}

// zshMatches gives the words that one of Zsh's patterns comes to. Its qualifiers may make anything of them.
func zshMatches(pattern string) form {
	if strings.ContainsAny(pattern, zshWildcards) {
		return severalOf(profile.Unknown)
	}
	return matches(pattern)
}

// zshWildcards are those that Bash lacks.
const zshWildcards = "(<^#~"

// unlessEmpty gives the words of an unquoted parameter.
func unlessEmpty(of []form) form {
	switch f := of[0]; {
	case f.kind != text:
		return form{}
	case f.text == "":
		return listOf()
	case strings.Trim(f.text, profile.Unknown) == "":
		return severalOf(f.text)
	default:
		return listOf(f)
	}
}

// zshBuiltin lists a command if it is one of Zsh's builtins or of the functions that come with it, and reports whether it was.
func (w *walk) zshBuiltin(words []word) bool {
	name, args := words[0].text, texts(words[1:])
	hasOption := func(letters string) bool {
		return slices.ContainsFunc(args, func(arg string) bool {
			return strings.IndexAny(arg, "-+") == 0 && (strings.ContainsAny(arg, letters) || profile.IsComputed(arg))
		})
	}
	switch {
	case among(name, "noglob -"):
		w.shellCommand(words[1:], true)
	case among(name, "zmv zargs regexp-replace sched fc r add-zsh-hook"), name == "zstyle" && hasOption("e"), name == "emulate" && hasOption("c"),
		name == "functions" && hasOption("Mcu"), name == "hash" && !hasOption("d") && len(args) > 0 && !hasOption("r"), name == "enable", name == "disable":
		w.anything(words, "it may run a command, or change what a name runs")
	case name == "print" && hasOption("P") && slices.ContainsFunc(args, hasSubstitution):
		w.anything(words, "text that is expanded as a prompt")
	case name == "autoload":
		if slices.ContainsFunc(args, func(arg string) bool { return !among(arg, "-U -z -Uz -- colors is-at-least zmathfunc") }) {
			w.anything(words, "a file that is read as the script runs")
		}
	case among(name, "setopt unsetopt set emulate"):
		w.zshOptions(words)
	case name == "chdir":
		w.move()
	case among(name, "unfunction unhash"):
		if w.unset = append(w.unset, args...); hasOption("m") {
			w.unset = append(w.unset, profile.Unknown)
		}
	case strings.HasPrefix(name, "zf_"):
		w.program("", append([]word{{text: name[len("zf_"):]}}, words[1:]...), "")
	case among(name, "typeset declare local export readonly unset") && slices.ContainsFunc(args, func(arg string) bool {
		return decidesCommands(arg[:strings.IndexAny(arg+"=", "=+[")])
	}):
		w.anything(words, "it may change what a command does")
	case among(name, "bye float integer private print pushln getln whence where which rehash limit unlimit functions zmodload zparseopts "+
		"zformat zstyle strftime zstat zselect syswrite pcre_compile pcre_match pcre_study is-at-least colors zmathfunc bindkey zle"):
	default:
		return false
	}
	return true
}

func (w *walk) zshOptions(words []word) {
	for _, arg := range texts(words[1:]) {
		if arg == "--" {
			return
		}
		option := strings.ToLower(strings.ReplaceAll(arg, "_", ""))
		if profile.IsComputed(option) || strings.Contains(option, "promptsubst") || strings.Contains(option, "promptvars") {
			w.anything(words, "prompts may run commands")
			return
		}
		w.loosensGlob = w.loosensGlob || words[0].text == "emulate" || strings.Contains(option, "glob") || strings.Contains(option, "markdirs") ||
			strings.HasPrefix(arg, "-") && strings.ContainsAny(arg, "G8m")
	}
}

// isBashOnly reports whether a builtin of Bash is a program's name to Zsh.
func isBashOnly(name string) bool {
	return among(name, "shopt caller complete compopt compgen bind help mapfile readarray")
}
