package host

import (
	"os"
	"os/signal"
	"slices"
	"strings"
	"sync"
	"syscall"
)

// A Signal is one of the system's.
type Signal = syscall.Signal

// The signals that mean something of their own to a shell.
const (
	SIGINT  = syscall.SIGINT
	SIGKILL = syscall.SIGKILL
	SIGPIPE = syscall.SIGPIPE
	SIGTERM = syscall.SIGTERM
)

// Suspends reports whether a signal stops a process that does not catch it, until another lets it go on.
func Suspends(s Signal) bool {
	return slices.Contains([]string{"SIGSTOP", "SIGTSTP", "SIGTTIN", "SIGTTOU"}, SignalName(s))
}

// IsFatal reports whether a signal ends a process that does not catch it.
func IsFatal(s Signal) bool {
	return !Suspends(s) && !slices.Contains([]string{"SIGCHLD", "SIGCONT", "SIGURG", "SIGWINCH"}, SignalName(s))
}

// DescribeSignal gives words such as "Terminated".
func DescribeSignal(s Signal) string { return strings.ToUpper(s.String()[:1]) + s.String()[1:] }

// routes has the handlers of the whole process. The latest for a signal gets it.
var routes struct {
	sync.Mutex
	incoming chan os.Signal
	handlers map[Signal][]*func()
}

// HandleSignal has the process call handler for a signal, until release is called. A nil handler
// ignores the signal, as the programs that are started meanwhile will.
func HandleSignal(s Signal, handler func()) (release func()) {
	change := func(edit func([]*func()) []*func()) {
		routes.Lock()
		defer routes.Unlock()
		if routes.incoming == nil {
			routes.incoming, routes.handlers = make(chan os.Signal, 16), map[Signal][]*func(){}
			go routeSignals()
		}
		routes.handlers[s] = edit(routes.handlers[s])
		if handlers := routes.handlers[s]; len(handlers) > 0 && *handlers[len(handlers)-1] == nil {
			signal.Ignore(s)
		} else if signal.Notify(routes.incoming, s); len(handlers) == 0 {
			signal.Reset(s) // by way of Notify, as Reset alone leaves an ignored signal ignored
		}
	}
	change(func(handlers []*func()) []*func() { return append(handlers, &handler) })
	return func() {
		change(func(handlers []*func()) []*func() {
			return slices.DeleteFunc(handlers, func(h *func()) bool { return h == &handler })
		})
	}
}

func routeSignals() {
	for s := range routes.incoming {
		var handler func()
		routes.Lock()
		if handlers := routes.handlers[s.(Signal)]; len(handlers) > 0 {
			handler = *handlers[len(handlers)-1]
		}
		routes.Unlock()
		if handler != nil {
			handler()
		}
	}
}

// CatchSignal is [HandleSignal] for a session. One that does not own the process gets none of its signals.
func (h *Handle) CatchSignal(s Signal, handler func()) (release func()) {
	if h.host.task != nil {
		return h.host.task.catch(s, handler)
	}
	if !h.host.ownsProcess || s == 0 || SignalName(s) == "SIGURG" { // Go itself uses that one
		return func() {}
	}
	if s != SIGINT || handler == nil || !hasTerminal() {
		return HandleSignal(s, handler)
	}
	return HandleSignal(s, func() {
		handler()
		for _, p := range h.host.children.all() { // the terminal would have sent it to their processes too
			if p.task != nil && !p.background {
				p.task.signal(s)
			}
		}
	})
}
