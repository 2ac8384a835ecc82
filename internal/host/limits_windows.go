package host

import (
	"errors"
	"os"
	"time"

	"golang.org/x/sys/windows"
)

// ServeLaunch has nothing to do, as processes have no such limits.
func ServeLaunch() {}

func inheritedLimit(Resource) (ResourceLimit, error) { return ResourceLimit{}, errors.ErrUnsupported }
func tryLimits([]ResourceLimit) error                { return errors.ErrUnsupported }

func startLimited(string, Command, *os.ProcAttr) (*group, error) { return nil, errors.ErrUnsupported }

// usages has nothing for children, as the system keeps no sum of them.
func usages() (both [2]Usage) {
	var created, exited, system, user windows.Filetime
	if windows.GetProcessTimes(windows.CurrentProcess(), &created, &exited, &system, &user) == nil {
		span := func(t windows.Filetime) time.Duration {
			return time.Duration(int64(t.HighDateTime)<<32|int64(t.LowDateTime)) * 100 * time.Nanosecond
		}
		both[0] = Usage{span(user), span(system)}
	}
	return both
}
