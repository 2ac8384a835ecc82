package host

import "os"

// Typing says how a terminal is to take input. The zero value changes nothing.
type Typing struct {
	Hidden bool // keys are not echoed
	ByKey  bool // each key arrives at once, and not when its line ends
}

// SetTyping changes a terminal until restore is called. It leaves any other file alone.
func (f *File) SetTyping(t Typing) (restore func()) {
	file, _ := f.backing().(*os.File)
	undo := func(int) {}
	// A file that has been closed needs neither.
	_ = withDescriptor(file, func(fd int) { undo = setTyping(fd, t) })
	return func() { _ = withDescriptor(file, undo) }
}
