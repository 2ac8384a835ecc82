package journal

import (
	"os"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"time"
)

// endMarked kills the processes that have an entry in their environment, so that none goes on writing after a rollback.
func endMarked(entry string) {
	const rounds = 200 // they may be starting others
	for range rounds {
		found := false
		processes, _ := os.ReadDir("/proc")
		for _, process := range processes {
			if pid, err := strconv.Atoi(process.Name()); err == nil && pid != os.Getpid() {
				env, _ := os.ReadFile("/proc/" + process.Name() + "/environ") // it is empty once the process has ended
				if slices.Contains(strings.Split(string(env), "\x00"), entry) && syscall.Kill(pid, syscall.SIGKILL) == nil {
					found = true
				}
			}
		}
		if !found {
			return
		}
		time.Sleep(5 * time.Millisecond)
	}
}
