package trial

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"syscall"

	"golang.org/x/sys/unix"

	"github.com/ish-lang/ish/internal/host/vfs"
)

// mountFlag makes ish the first stage of a trial, which mounts the overlay and then becomes the command.
const mountFlag = "--internal-mount-overlay"

const mounted = "mounted\n"

// StartInOverlay starts a command of this program with a mount of its own over the workspace.
// If that cannot be done, nothing has run.
func (v *View) StartInOverlay(command *exec.Cmd) error {
	if err := v.checkMounts(); err != nil {
		return err
	}
	ends, err := unix.Socketpair(unix.AF_UNIX, unix.SOCK_STREAM|unix.SOCK_CLOEXEC, 0)
	if err != nil {
		return err
	}
	ours, theirs := os.NewFile(uintptr(ends[0]), "trial"), os.NewFile(uintptr(ends[1]), "trial")
	defer ours.Close()
	command.Args = slices.Concat([]string{command.Args[0], mountFlag, v.workspace, v.Scratch}, command.Args[1:])
	command.ExtraFiles, command.SysProcAttr = []*os.File{theirs}, &syscall.SysProcAttr{Unshareflags: syscall.CLONE_NEWNS}
	if user, group := os.Geteuid(), os.Getegid(); user != 0 {
		command.SysProcAttr = &syscall.SysProcAttr{
			Cloneflags:  syscall.CLONE_NEWUSER | syscall.CLONE_NEWNS,
			UidMappings: []syscall.SysProcIDMap{{ContainerID: user, HostID: user, Size: 1}},
			GidMappings: []syscall.SysProcIDMap{{ContainerID: group, HostID: group, Size: 1}},
			AmbientCaps: []uintptr{unix.CAP_SYS_ADMIN, unix.CAP_DAC_OVERRIDE}, // the overlay works with its mounter's rights
		}
	}
	err = command.Start()
	if _ = theirs.Close(); err != nil {
		return fmt.Errorf("namespaces are not allowed: %w", cmp.Or(errors.Unwrap(err), err))
	}
	// Our descriptor keeps the mount alive after the command has ended.
	if report, _ := bufio.NewReader(ours).ReadString('\n'); report != mounted {
		err = errors.New(cmp.Or(strings.TrimSpace(report), "it could not be mounted"))
	} else if v.Root, err = os.OpenRoot("/proc/" + strconv.Itoa(command.Process.Pid) + "/root" + v.workspace); err == nil {
		_, err = ours.WriteString("\n")
	}
	if err != nil {
		_, _ = command.Process.Kill(), command.Wait() // it is waiting for our word
	}
	return err
}

// checkMounts refuses a workspace with other file systems in it, which an overlay would hide.
func (v *View) checkMounts() error {
	table, err := os.ReadFile("/proc/self/mountinfo")
	unescape := strings.NewReplacer(`\040`, " ", `\011`, "\t", `\012`, "\n", `\134`, `\`)
	for line := range strings.Lines(string(table)) {
		if fields := strings.Fields(line); len(fields) > 4 {
			if relative, inside := vfs.Within(v.workspace, unescape.Replace(fields[4])); inside && relative != "." {
				return fmt.Errorf("%s is another file system", relative)
			}
		}
	}
	return err
}

// ServeMount does not return if this process is the first stage of a trial. Call it first thing.
func ServeMount() {
	if len(os.Args) < 4 || os.Args[1] != mountFlag {
		return
	}
	runtime.LockOSThread() // capabilities belong to a thread
	parent := os.NewFile(3, "trial")
	err := mount(os.Args[2], os.Args[3])
	if err == nil {
		_, _ = parent.WriteString(mounted) // if it is lost, no answer comes
		_, err = parent.Read(make([]byte, 1))
	}
	if err == nil {
		_ = parent.Close()
		err = syscall.Exec("/proc/self/exe", slices.Concat(os.Args[:1], os.Args[4:]), os.Environ())
	}
	_, _ = fmt.Fprintln(parent, err)
	os.Exit(126)
}

func mount(workspace, scratch string) error {
	dir, err := os.Getwd()
	info, statErr := os.Stat(workspace)
	upper := filepath.Join(scratch, "upper")
	if err = cmp.Or(err, statErr, os.Mkdir(upper, 0o700), os.Mkdir(filepath.Join(scratch, "work"), 0o700)); err != nil {
		return err
	}
	options := "userxattr"
	if user, group, _ := vfs.Owner(info); os.Geteuid() == 0 {
		options, err = "redirect_dir=on", os.Chown(upper, user, group) // only root's overlay can rename a folder
	}
	// Short names spare the options any quoting.
	err = cmp.Or(err, os.Chmod(upper, info.Mode()&vfs.ModeBits), os.Chdir(scratch), os.Symlink(workspace, "lower"))
	if err == nil {
		err = os.NewSyscallError("mount", unix.Mount("overlay", workspace, "overlay", 0, "lowerdir=lower,upperdir=upper,workdir=work,"+options))
	}
	return cmp.Or(err, os.Chdir(dir), unix.Prctl(unix.PR_CAP_AMBIENT, unix.PR_CAP_AMBIENT_CLEAR_ALL, 0, 0, 0))
}
