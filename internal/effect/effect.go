// Package effect names the eight classes of things that code can do to a machine.
package effect

import "strings"

// A Set holds effect classes. The zero Set says nothing, not even Pure, so
// that a declaration which forgets its effects can be refused.
type Set uint8

// The classes, mildest first.
const (
	Pure        Set = 1 << iota // computes, and writes to the run's own output
	ReadLocal                   // reads files, the environment, the clock or system facts
	WriteLocal                  // creates or overwrites files
	Destructive                 // removes or moves files, or deletes their content
	Process                     // signals or waits for processes
	Network                     // talks to another host
	Exec                        // starts a program
	Privileged                  // changes who may do what

	// All is every class that touches the machine.
	All = ^Pure
)

var names = [...]string{
	"pure", "read_local", "write_local", "destructive", "process", "network", "exec", "privileged",
}

// Covers reports whether s allows everything in other. Every Set covers Pure.
func (s Set) Covers(other Set) bool { return other&All&^s == 0 }

// IsPure reports whether s leaves the machine alone.
func (s Set) IsPure() bool { return s&All == 0 }

// Names lists the classes in s, mildest first. It says "pure" only when there is no other.
func (s Set) Names() []string {
	if s.IsPure() {
		return []string{names[0]}
	}
	var list []string
	for i, name := range names {
		if s&All&(1<<i) != 0 {
			list = append(list, name)
		}
	}
	return list
}

func (s Set) String() string { return strings.Join(s.Names(), ", ") }
