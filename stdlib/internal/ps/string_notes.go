package ps

import (
	"runtime"
	"strings"
	"sync"
	"sync/atomic"
	"unsafe"
	"weak"
)

// A string has no room for added members. So one that is given some is copied, and the copy is known by its address
// for as long as it lives, much as PowerShell keeps a weak table of the objects that it has wrapped.
var (
	notedStrings sync.Map // uintptr to *notedString
	anyNoted     atomic.Bool
)

type notedString struct {
	Extended
	data   weak.Pointer[byte]
	length int
}

func notesOf(s string) *Extended {
	if !anyNoted.Load() {
		return nil
	}
	data := unsafe.StringData(s)
	entry, _ := notedStrings.Load(uintptr(unsafe.Pointer(data)))
	if noted, ok := entry.(*notedString); ok && noted.data.Value() == data && noted.length == len(s) {
		return &noted.Extended
	}
	return nil
}

// withNotes gives a string equal to s that can hold members.
func withNotes(s string) string {
	if notesOf(s) != nil {
		return s
	}
	s = strings.Clone(s + " ")[:len(s)] // so that an empty one has an address too
	data := unsafe.StringData(s)
	address, noted := uintptr(unsafe.Pointer(data)), &notedString{data: weak.Make(data), length: len(s)}
	notedStrings.Store(address, noted)
	anyNoted.Store(true)
	runtime.AddCleanup(data, func(noted *notedString) { notedStrings.CompareAndDelete(address, noted) }, noted)
	return s
}
