package observe

import "strings"

// A logLevel is how much a line matters.
type logLevel int

const (
	levelInfo  logLevel = iota // said to be routine
	levelPlain                 // nothing is known
	levelWarning
	levelSuspect // not called an error, but worded like one
	levelError
	levelFatal
	logLevels
)

func (l logLevel) String() string {
	return [...]string{"info", "plain", "warning", "suspect", "error", "fatal"}[l]
}

func (l logLevel) routine() bool { return l < levelWarning }

// levelNamed gives levelPlain for a word, in lower case, that names no level.
func levelNamed(word string) logLevel {
	switch word {
	case "trace", "debug", "dbg", "info", "inf", "information", "notice", "log":
		return levelInfo
	case "warn", "warning", "wrn":
		return levelWarning
	case "error", "err", "erro", "severe":
		return levelError
	case "fatal", "ftl", "panic", "critical", "crit", "alert", "emerg":
		return levelFatal
	}
	return levelPlain
}

// levelCoded also reads the letters of klog and MongoDB, and the numbers of pino and Bunyan.
func levelCoded(code string) logLevel {
	switch code {
	case "i", "d", "10", "20", "30":
		return levelInfo
	case "w", "40":
		return levelWarning
	case "e", "50":
		return levelError
	case "f", "60":
		return levelFatal
	}
	return levelNamed(code)
}

var (
	klogHeader  = pattern(`^[IWEF]\d{4} \d\d:`)
	successLine = pattern(`^\s*(?:[✓✔√]|ok |PASS(?:ED)?\b|\[ +(?:OK|RUN) +\])`)
	faultLine   = pattern(`^\s*(?:[✗✘✖×❌]|not ok |E: |\S+\.\w+:\d+(?::\d+)?: )`)
	crashLine   = pattern(`^(?:panic: |fatal error: |thread '.*panicked at |Exception in thread )`)
	emptyValue  = pattern(`^"?(?:[=:] ?(?:0|null|nil|<nil>|None|false|""|\[\])(?:[^\w.]|$)|[=:] ?\d+m?s\b)`)
)

// levelOf reads the level of a line. It is formal if it is written as loggers write it, and not as compilers do.
func levelOf(line string) (level logLevel, formal bool) {
	switch {
	case crashLine().MatchString(line):
		return levelFatal, false
	case successLine().MatchString(line):
		return levelInfo, false
	}
	level, formal = statedLevel(line)
	if level.routine() {
		if implied := impliedLevel(line); implied != levelPlain {
			return implied, formal
		}
	}
	return level, formal
}

func statedLevel(line string) (level logLevel, formal bool) {
	if klogHeader().MatchString(line) {
		return levelCoded(strings.ToLower(line[:1])), true
	}
	const reach = 64 // past this, a level's name is part of the message
	level = levelPlain
	for w := range logWords(line) {
		word := strings.ToLower(w.text)
		if coded := levelCoded(word); coded != levelPlain && w.isLevelField() {
			return coded, true
		}
		named := levelNamed(word)
		if level != levelPlain || named == levelPlain || len(w.before) > reach || w.inName() || w.denied() {
			continue
		}
		switch {
		case w.text == strings.ToUpper(word), w.follows("[:") && w.precedes("]"):
			level, formal = named, true
		case w.precedes(":\t") && (w.previous == "" || !named.routine() && strings.HasSuffix(w.before, ": ")):
			level = named
		}
	}
	return level, formal
}

// isLevelField reports whether w is the value of a field that holds the level, in logfmt or JSON.
func (w logWord) isLevelField() bool {
	switch w.previous {
	case "level", "lvl", "loglevel", "levelname", "severity":
		return w.follows(`="`) || strings.HasSuffix(strings.TrimSuffix(w.before, " "), `":`)
	}
	return strings.HasSuffix(w.before, `"s":"`)
}

// impliedLevel judges a line by its wording.
func impliedLevel(line string) logLevel {
	if faultLine().MatchString(line) {
		return levelSuspect
	}
	level := levelPlain
	for w := range logWords(line) {
		switch {
		case w.text[0] == '5' && w.isHTTPStatus():
			return levelError
		case w.text[0] == '4' && w.isHTTPStatus():
			level = max(level, levelWarning)
		default:
			if tone := w.tone(); tone > level && !w.inName() && !w.denied() {
				level = tone
			}
		}
	}
	return level
}

func (w logWord) tone() logLevel {
	word := strings.ToLower(w.text)
	switch word {
	case "error", "errors", "err", "fail", "fails", "failed", "failing", "failure", "failures", "fatal", "panic", "panicked",
		"exception", "traceback", "crash", "crashed", "abort", "aborted", "aborting", "killed", "oom", "oomkilled", "segfault", "fault",
		"denied", "refused", "rejected", "forbidden", "unauthorized", "cannot", "unable", "invalid", "illegal", "undefined", "missing",
		"expected", "unexpected", "mismatch", "conflict", "corrupt", "corrupted", "deadlock", "timeout", "exceeded", "unreachable",
		"unavailable", "unhealthy", "unhandled", "uncaught", "crashloopbackoff", "sigsegv", "sigabrt", "sigkill",
		"enoent", "eacces", "enospc", "econnrefused", "econnreset", "etimedout", "eaddrinuse":
		return levelSuspect
	case "warn", "warning", "deprecated":
		return levelWarning
	case "found", "such", "out", "t", "not", "memory", "space", "code", "status":
		switch w.previous + " " + word {
		case "not found", "no such", "timed out", "can t", "couldn t", "could not", "of memory", "no space", "with code", "exit code", "exit status":
			return levelSuspect
		}
	}
	switch {
	case strings.HasSuffix(w.text, "Error"), strings.HasSuffix(w.text, "Exception"):
		return levelSuspect
	case strings.HasSuffix(w.text, "Warning"):
		return levelWarning
	}
	return levelPlain
}

// inName reports whether w is part of a path, a flag or an identifier, as in "libgpg-error" and "error.c".
func (w logWord) inName() bool {
	return w.follows("/_-") || w.precedes("/_-") || w.precedes(".") && len(w.after) > 1 && w.after[1] >= 'a' && w.after[1] <= 'z'
}

// denied reports whether the line says that there was no such thing, as in "0 failed" and "error=null".
func (w logWord) denied() bool {
	counted := w.previous == "0" && (w.before == "0 " || strings.HasSuffix(w.before, " 0 ")) && !w.precedes(":") && w.text != strings.ToUpper(w.text)
	return counted || w.previous == "no" && strings.HasPrefix(w.text, "error") || emptyValue().MatchString(w.after)
}
