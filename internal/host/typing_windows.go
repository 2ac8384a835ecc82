package host

import "golang.org/x/sys/windows"

func setTyping(fd int, t Typing) (undo func(fd int)) {
	var before uint32
	if windows.GetConsoleMode(windows.Handle(fd), &before) != nil {
		return func(int) {}
	}
	mode := before
	if t.Hidden || t.ByKey { // a console echoes only whole lines
		mode &^= windows.ENABLE_ECHO_INPUT
	}
	if t.ByKey {
		mode &^= windows.ENABLE_LINE_INPUT
	}
	// Only a console that has gone refuses, and the next read says so.
	_ = windows.SetConsoleMode(windows.Handle(fd), mode)
	return func(fd int) { _ = windows.SetConsoleMode(windows.Handle(fd), before) }
}
