//go:build unix

package host

import (
	"context"
	"testing"

	"github.com/creack/pty"
	"golang.org/x/sys/unix"

	"github.com/ish-lang/ish/internal/effect"
)

func TestTypingIsChangedAndRestored(t *testing.T) {
	keyboard, terminal, err := pty.Open()
	if err != nil {
		t.Skip("no terminal can be made:", err)
	}
	defer keyboard.Close()
	defer terminal.Close()
	file := must(New(Config{Stdin: terminal})).Handle(NewBudget(context.Background(), Limits{}), effect.ReadLocal).StreamFile(Stdin)
	current := func() Typing {
		mode := must(unix.IoctlGetTermios(int(terminal.Fd()), getTermios))
		return Typing{Hidden: mode.Lflag&unix.ECHO == 0, ByKey: mode.Lflag&unix.ICANON == 0}
	}
	for _, want := range []Typing{{Hidden: true}, {ByKey: true}, {Hidden: true, ByKey: true}} {
		restore := file.SetTyping(want)
		if got := current(); got != want {
			t.Errorf("got %+v, want %+v", got, want)
		}
		if restore(); current() != (Typing{}) {
			t.Errorf("after %+v, the terminal was left as %+v", want, current())
		}
	}
}
