// Package confine has the kernel hold child processes to a set of rules, without root or namespaces.
//
// A Jail owns one thread, which gives up its capabilities and takes on a Landlock domain and a seccomp
// filter. Every child is started from that thread and inherits all three, so a child costs one hand-over
// between threads, and the children of a jail can signal each other. The other threads stay free.
//
// Landlock decides about files, signals and, where it can, Unix sockets. Seccomp refuses the calls that
// lead around Landlock. Neither can tell one address from another, so the filter passes connect and listen
// to a supervisor in this process, which borrows the child's socket and makes the call itself.
package confine

import "errors"

// Support says what can really be enforced.
type Support struct {
	Landlock int // the version of its ABI; 0 for none
	Seccomp  bool

	Files    bool // Rules.Writable and Rules.Unreadable hold
	Network  bool // children can be kept off the network
	Signals  bool // children cannot signal what is outside their jail
	Loopback bool // children without a network still reach their own servers, and Rules.Reach; if not, they have no TCP

	Missing []string // what cannot be enforced or offered, and why
}

// Rules says what the children of a jail may do.
type Rules struct {
	// Writable lists folders and files, which must exist. Unix sockets in them can be reached.
	// The usual devices and the files of /dev/shm work anyway; other devices are closed unless listed.
	Writable []string

	// Unreadable lists folders and files whose content stays closed, though their names can be listed.
	// They need not exist, and may be symbolic links. One may hold a writable path, but not lie in one.
	// All else can be read and run, except what appears later directly in a folder above one of them.
	Unreadable []string

	// Readable, unless it is empty, lists all that can be read and run beside Writable, and Unreadable does not count.
	// They need not exist. Then no terminal or shared memory can be opened either.
	Readable []string

	// OpenNetwork leaves TCP and UDP alone.
	OpenNetwork bool

	// Reach reports whether a child may connect to a TCP port of loopback, whoever listens there.
	// It may be nil, and is called concurrently.
	Reach func(port int) bool

	// NoTerminal closes /dev/tty, so that nothing waits on a prompt.
	NoTerminal bool
}

var (
	// ErrUnsupported is wrapped by the error of New when the system cannot enforce the rules.
	ErrUnsupported = errors.New("this system cannot confine programs")
	// ErrOverlap is wrapped by the error of New when an unreadable path lies in a writable one.
	ErrOverlap = errors.New("what is writable cannot be kept unreadable")
	// ErrClosed is what Run returns after Close.
	ErrClosed = errors.New("the jail is closed")
)
