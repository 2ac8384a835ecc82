//go:build linux && (amd64 || arm64)

package confine

import (
	"fmt"
	"math"
	"os"
	"runtime"
	"unsafe"

	"golang.org/x/net/bpf"
	"golang.org/x/sys/unix"
)

// An action is what the kernel does with a call.
type action uint32

const (
	allowed   action = unix.SECCOMP_RET_ALLOW
	notified  action = unix.SECCOMP_RET_USER_NOTIF
	killed    action = unix.SECCOMP_RET_KILL_PROCESS
	denied           = unix.SECCOMP_RET_ERRNO | action(unix.EACCES)
	forbidden        = unix.SECCOMP_RET_ERRNO | action(unix.EPERM)
	absent           = unix.SECCOMP_RET_ERRNO | action(unix.ENOSYS)
)

// A word is some of 32 bits of struct seccomp_data.
type word struct{ offset, mask uint32 }

func callNumber() word   { return word{0, math.MaxUint32} }
func architecture() word { return word{4, math.MaxUint32} }

// arg is the low half of an argument, which is all that the kernel reads of an int.
func arg(n uint32) word { return word{16 + 8*n, math.MaxUint32} }

func (w word) high() word              { return word{w.offset + 4, w.mask} }
func (w word) masked(mask uint32) word { return word{w.offset, mask} }

type test struct {
	word
	holds bpf.JumpTest
	value uint32
}

func (w word) is(v uint32) test      { return test{w, bpf.JumpEqual, v} }
func (w word) isNot(v uint32) test   { return test{w, bpf.JumpNotEqual, v} }
func (w word) exceeds(v uint32) test { return test{w, bpf.JumpGreaterThan, v} }
func (w word) hasAny(v uint32) test  { return test{w, bpf.JumpBitsSet, v} }

// A rule takes its action if all its tests hold.
type rule struct {
	tests  []test
	action action
}

func on(call uint32, a action, tests ...test) rule {
	return rule{append([]test{callNumber().is(call)}, tests...), a}
}

func (r rule) compile() []bpf.Instruction {
	code := []bpf.Instruction{bpf.RetConstant{Val: uint32(r.action)}}
	for i := len(r.tests) - 1; i >= 0; i-- { // backwards, since a failed test skips what follows it
		t := r.tests[i]
		check := []bpf.Instruction{bpf.LoadAbsolute{Off: t.offset, Size: 4}}
		if t.mask != math.MaxUint32 {
			check = append(check, bpf.ALUOpConstant{Op: bpf.ALUOpAnd, Val: t.mask})
		}
		check = append(check, bpf.JumpIf{Cond: t.holds, Val: t.value, SkipFalse: uint8(len(code))})
		code = append(check, code...)
	}
	return code
}

func nativeArchitecture() uint32 {
	if runtime.GOARCH == "arm64" {
		return unix.AUDIT_ARCH_AARCH64
	}
	return unix.AUDIT_ARCH_X86_64
}

func (f filter) program() []bpf.Instruction {
	// Other architectures number their calls differently. The calls of x32 lie beyond the newest,
	// along with those that the rules have yet to be checked against.
	const newestCall = unix.SYS_FILE_SETATTR
	rules := append([]rule{
		{[]test{architecture().isNot(nativeArchitecture())}, killed},
		{[]test{callNumber().exceeds(newestCall)}, absent},
	}, f.rules()...)
	var code []bpf.Instruction
	for _, r := range append(rules, rule{action: allowed}) {
		code = append(code, r.compile()...)
	}
	return code
}

// install puts the calling thread under the filter. If that is supervised, it returns the source of notifications.
func (f filter) install() (*os.File, error) {
	code, err := bpf.Assemble(f.program())
	if err != nil {
		return nil, err
	}
	program := unix.SockFprog{Len: uint16(len(code)), Filter: (*unix.SockFilter)(unsafe.Pointer(&code[0]))}
	// Before Linux 5.16, a filter would otherwise slow its processes with a guard against speculation.
	flags := uintptr(unix.SECCOMP_FILTER_FLAG_SPEC_ALLOW)
	if f.supervised {
		flags |= unix.SECCOMP_FILTER_FLAG_NEW_LISTENER
		if f.abi >= abiRefer { // both came with Linux 5.19
			flags |= unix.SECCOMP_FILTER_FLAG_WAIT_KILLABLE_RECV // a signal does not restart a call that is being served
		}
	}
	fd, _, errno := unix.Syscall(unix.SYS_SECCOMP, unix.SECCOMP_SET_MODE_FILTER, flags, uintptr(unsafe.Pointer(&program)))
	if errno != 0 {
		return nil, fmt.Errorf("seccomp: %w", errno)
	}
	if !f.supervised {
		return nil, nil
	}
	return os.NewFile(fd, "seccomp"), nil
}
