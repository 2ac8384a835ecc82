package observe

// testParsers are those for test runners, in the order in which they are offered a line.
func testParsers() []parser {
	return []parser{}
}
