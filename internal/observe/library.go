package observe

var libraryPlace = pattern(
	// JavaScript
	`node_modules[/\\]|(?:^|[\s(])node:[a-z]|(?:^|\()(?:<anonymous>|native|index \d+)(?:\)|$)|` +
		// Python and Ruby
		`(?:site|dist)-packages[/\\]|/lib(?:64)?/python\d|(?i:python)[\d.]*\\(?:\w+\\)?Lib\\|<frozen |/gems/|` +
		// Rust
		`/rustc/[0-9a-f]|/rustlib/|[/\\]\.(?:cargo|rustup)[/\\]|` +
		// Go
		`@v\d+\.\d+\.\d|_testmain\.go|/(?:local|lib)/go[\d.-]*/src/|^\s+(?:\S*/src/)?(?:runtime|net/http)/\w+\.(?:go|s):|` +
		// C and C++
		`(?:^|[\s(])(?:/usr/(?:include|lib\w*|bin)/|/Library/Developer/|/Applications/Xcode|[./]*(?:csu|nptl|sysdeps)/)|/include/c\+\+/|/libsanitizer/|/compiler-rt/| in _start |` +
		// Java
		`^\s+at (?:javax?|jdk|sun|jakarta|kotlinx?|scala|reactor|io\.netty|org\.(?:apache|springframework|hibernate|eclipse|junit))\.`)

// inLibrary reports whether a place, or the line of a stack frame, is in a library or a runtime and not in the project.
func inLibrary(place string) bool { return libraryPlace().MatchString(place) }
