package observe

// diffParsers come before all others, as a patch may quote any tool's output.
func diffParsers() []parser {
	return []parser{&gitDiff{}}
}

// buildParsers are those for compilers and other tools, in the order in which they are offered a line.
func buildParsers() []parser {
	return []parser{}
}
