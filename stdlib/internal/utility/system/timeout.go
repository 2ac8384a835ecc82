package system

import (
	"cmp"
	"fmt"
	"math"
	"strconv"
	"strings"
	"time"

	"github.com/ish-lang/ish/internal/effect"
	"github.com/ish-lang/ish/internal/host"
	"github.com/ish-lang/ish/stdlib/internal/utility"
)

func sleepUtility() *utility.Utility {
	return &utility.Utility{Name: "sleep", Effects: effect.Pure, Run: runSleep, Exact: func(c *utility.Call) bool {
		_, err := interval(c, c.Operands...)
		return err == nil
	}}
}

func runSleep(c *utility.Call) error {
	if len(c.Operands) == 0 {
		return utility.Usage("missing operand")
	}
	d, err := interval(c, c.Operands...)
	if err != nil {
		return err
	}
	return c.Host.Sleep(d)
}

// interval adds up amounts of time such as 0.5 and 2m.
func interval(c *utility.Call, texts ...string) (time.Duration, error) {
	const longest = 1 << 62
	total := 0.0
	for _, text := range texts {
		number, unit := text, 1.0
		for suffix, seconds := range map[string]float64{"s": 1, "m": 60, "h": 3600, "d": 86400} {
			if rest, ok := strings.CutSuffix(text, suffix); ok {
				number, unit = rest, seconds
			}
		}
		n, err := strconv.ParseFloat(number, 64)
		if err != nil || n < 0 || math.IsNaN(n) {
			return 0, utility.Usage("invalid time interval %s", c.QuoteValue(text))
		}
		total += n * unit
	}
	return time.Duration(math.Ceil(min(total*float64(time.Second), longest))), nil
}

func timeoutUtility() *utility.Utility {
	return &utility.Utility{
		Name: "timeout", Effects: effect.Exec, InOrder: true, Trouble: statusOwnFailure, Run: runTimeout,
		Flags: "s|signal= k|kill-after= v|verbose preserve-status foreground",
	}
}

func runTimeout(c *utility.Call) error {
	const statusTimedOut = 124
	if len(c.Operands) < 2 {
		return utility.Usage("missing operand")
	}
	signal, err := host.ParseSignal(cmp.Or(c.Value("s"), "TERM"))
	if err != nil {
		return utility.Usage("%s: invalid signal", c.QuoteValue(c.Value("s")))
	}
	patience, badPatience := interval(c, c.Operands[0])
	grace, badGrace := interval(c, cmp.Or(c.Value("k"), "0"))
	if err := cmp.Or(badPatience, badGrace); err != nil {
		return err
	}
	argv := c.Operands[1:]
	p, err := c.Start(host.Command{Argv: argv})
	if err != nil {
		c.Warn("failed to run command %s: %v", c.QuoteValue(argv[0]), err)
		c.Status = utility.StartStatus(err)
		return nil
	}

	alarm, timedOut := c.Host.With(c.Budget.Fork()), make(chan bool)
	signalAfter := func(d time.Duration, s host.Signal) bool {
		if d == 0 || alarm.Sleep(d) != nil {
			return false
		}
		if c.Has("v") {
			fmt.Fprintf(alarm.Stderr(), "timeout: sending signal %s to command %s\n", strings.TrimPrefix(host.SignalName(s), "SIG"), c.QuoteValue(argv[0]))
		}
		_ = alarm.Signal(p, s) // it may just have ended
		return true
	}
	go func() {
		late := signalAfter(patience, signal)
		if late {
			signalAfter(grace, host.SIGKILL)
		}
		timedOut <- late
	}()
	exit, err := c.Host.Wait(p)
	alarm.Budget().Close()
	if c.Status = exit.Code; <-timedOut && !c.Has("preserve-status") && exit.Signal != host.SIGKILL {
		c.Status = statusTimedOut
	}
	return err
}
