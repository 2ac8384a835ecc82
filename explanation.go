package ish

// An Explanation is what a script may do. docs/effects.md says how to read one.
type Explanation struct {
	Classes []string // of effect, such as "write_local"
	Verdict string   // the gravest of the items': "allow", "unknown", "ask" or "deny"
	Note    string   // why there are no verdicts, if there are none
	Items   []Action // in source order

	Record Value `json:"-"` // all this as explain_effects gives it
}

// An Action is one thing that a script may do. In its words and paths, … stands for text that is not known.
type Action struct {
	File         string
	Line, Column int

	Builtin string // empty for a command or a redirection
	Argv    []string
	Classes []string
	Paths   []Target
	Hosts   []string
	Unknown string // why it may do anything, if it may

	Verdict string // as in an [Explanation]
	Rule    string // what decided the verdict, if anything did
}

// A Target is a file, or a folder with all that is in it, and what an [Action] may do to it.
type Target struct {
	Path    string
	Classes []string
}
