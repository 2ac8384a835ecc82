package engine

import (
	"cmp"
	"io"
	"slices"
	"strings"

	"github.com/ish-lang/ish/internal/host"
	"github.com/ish-lang/ish/stdlib/internal/ps"
	"github.com/ish-lang/ish/stdlib/internal/ps/display"
)

// A stream is numbered as in a redirection.
type stream int

const (
	successStream stream = iota + 1
	errorStream
	warningStream
	verboseStream
	debugStream
	informationStream
)

// streams says where all but the output goes. It is copied to be changed.
type streams [informationStream + 1]struct {
	sink      sink        // nil is the display
	variables []*ps.Array // of -ErrorVariable and the like
}

var streamNames = [...]string{errorStream: "Error", warningStream: "Warning", verboseStream: "Verbose", debugStream: "Debug", informationStream: "Information"}

var (
	actionType      = &ps.Type{Name: automation + "ActionPreference", Base: ps.EnumType, Labels: labels("SilentlyContinue Stop Continue Inquire Ignore Suspend Break")}
	impactType      = &ps.Type{Name: automation + "ConfirmImpact", Base: ps.EnumType, Labels: labels("None Low Medium High")}
	hostMessageType = &ps.Type{Name: automation + "HostInformationMessage"}
	recordTypes     = [...]*ps.Type{
		warningStream:     {Name: automation + "WarningRecord"},
		verboseStream:     {Name: automation + "VerboseRecord"},
		debugStream:       {Name: automation + "DebugRecord"},
		informationStream: {Name: automation + "InformationRecord"},
	}
)

func labels(names string) (all []ps.Label) {
	for name := range strings.FieldsSeq(names) {
		all = append(all, ps.Label{Name: name, Number: int64(len(all))})
	}
	return all
}

// An action is a value of ActionPreference.
type action int64

const (
	silentlyContinue action = iota
	stop
	proceed
	inquire
	ignore
)

func (a action) value() ps.Value { return ps.Enum{Of: actionType, Number: int64(a)} }

func (a action) isSilent() bool { return a == silentlyContinue || a == ignore }

func (r *Runspace) actionOf(v ps.Value) action {
	converted, _ := ps.Convert(r.own, v, actionType)
	if e, ok := converted.(ps.Enum); ok {
		return action(e.Number)
	}
	return proceed
}

func preferenceName(s stream) string {
	if s == errorStream {
		return "ErrorActionPreference"
	}
	return streamNames[s] + "Preference"
}

func (r *Runspace) preference(s stream) action { return r.actionOf(r.Variable(preferenceName(s))) }

// givenAction gives what a common parameter says of a stream.
func (c *Call) givenAction(s stream) (a action, given bool) {
	if s != verboseStream && s != debugStream {
		v, given := c.common(streamNames[s] + "Action")
		if !given {
			return proceed, false
		}
		return c.Runspace.actionOf(v), true
	}
	v, given := c.common(streamNames[s])
	if ps.Truth(v) {
		return proceed, given
	}
	return silentlyContinue, given
}

func (c *Call) action(s stream) action {
	if a, given := c.givenAction(s); given {
		return a
	}
	return c.Runspace.preference(s)
}

// keep adds a record to the variables that collect its stream.
func (r *Runspace) keep(s stream, record ps.Value) {
	for _, list := range r.streams[s].variables {
		if n := len(list.Items); n == 0 || list.Items[n-1] != record {
			list.Items = append(list.Items, record)
		}
	}
}

func (r *Runspace) send(s stream, record ps.Value) error {
	if sink := r.streams[s].sink; sink != nil {
		return sink(record)
	}
	return r.Show(record)
}

// Warn writes to the warning stream.
func (c *Call) Warn(text string) error { return c.remark(warningStream, text) }

// Verbose writes to the verbose stream.
func (c *Call) Verbose(text string) error { return c.remark(verboseStream, text) }

// Debug writes to the debug stream.
func (c *Call) Debug(text string) error { return c.remark(debugStream, text) }

func (c *Call) remark(s stream, text string) error {
	a, record := c.action(s), ps.NewObject(recordTypes[s], "Message", text)
	if a != ignore {
		c.Runspace.keep(s, record)
	}
	if a.isSilent() {
		return nil
	}
	if err := c.Runspace.send(s, record); err != nil || a != stop {
		return err
	}
	return stoppedBy(s, text)
}

func stoppedBy(s stream, text string) error {
	return stopping(ps.RecordOf(Failure(automation+"ActionPreferenceStopException", "ActionPreferenceStop", "OperationStopped",
		"The running command stopped because the preference variable \"%s\" or common parameter is set to Stop: %s", preferenceName(s), text)))
}

// Inform writes to the information stream, which is not shown unless a preference says so.
func (c *Call) Inform(data ps.Value, tags []string) error {
	r, a := c.Runspace, c.action(informationStream)
	if a == ignore {
		return nil
	}
	record := ps.NewObject(recordTypes[informationStream], "MessageData", data, "Source", c.Name, "Tags", ps.Strings(tags))
	r.keep(informationStream, record)
	if a == silentlyContinue && r.streams[informationStream].sink == nil && !slices.Contains(tags, "PSHOST") {
		return nil
	}
	if err := r.send(informationStream, record); err != nil || a != stop {
		return err
	}
	return stoppedBy(informationStream, r.text(data))
}

// WriteHost shows text, unless the information stream is redirected.
func (c *Call) WriteHost(text string, newline bool) error {
	return c.Inform(ps.NewObject(hostMessageType, "Message", text, "NoNewLine", !newline), []string{"PSHOST"})
}

// HostShowsColour reports whether what [Call.WriteHost] is given goes to a terminal that wants colour.
func (c *Call) HostShowsColour() bool {
	h := c.Runspace.own.Host
	refusal, _, _ := h.Getenv("NO_COLOR")
	kind, _, _ := h.Getenv("TERM")
	return c.Runspace.streams[informationStream].sink == nil && h.Terminal(host.Stdout).IsTerminal && refusal == "" && kind != "" && kind != "dumb"
}

// Print writes text to standard output, whatever is redirected.
func (r *Runspace) Print(text string) error {
	_, err := io.WriteString(r.own.Host.Stdout(), text)
	return cmp.Or(err, r.transcribe(text))
}

// Show displays an item, as the end of a pipeline does.
func (r *Runspace) Show(v ps.Value) error {
	switch v := v.(type) {
	case *ps.ErrorRecord:
		if v.Written {
			return r.showError(v)
		}
	case *ps.Object:
		if s := stream(slices.Index(recordTypes[:], v.Type())); s > 0 {
			return r.Print(r.rendered(r.remarkText(s, v)))
		}
	}
	return r.printer.Print(v)
}

// rendered drops colours unless they go to a terminal.
func (r *Runspace) rendered(text string) string {
	if strings.Contains(text, "\x1b") && !r.own.Host.Terminal(host.Stdout).IsTerminal {
		return display.WithoutColors(text)
	}
	return text
}

func (r *Runspace) remarkText(s stream, record *ps.Object) string {
	if s != informationStream {
		return strings.ToUpper(streamNames[s]) + ": " + r.text(record) + "\n"
	}
	data, _ := record.Get("MessageData")
	if message, ok := data.(*ps.Object); ok && message.Of == hostMessageType {
		if open, _ := message.Get("NoNewLine"); ps.Truth(open) {
			return r.text(message)
		}
	}
	return r.text(data) + "\n"
}

func defineRecords() {
	readsAs := func(t *ps.Type, property string) {
		ps.Register(t)
		t.Method("ToString", 0, 0, func(c *ps.Context, self ps.Value, _ []ps.Value) (ps.Value, error) {
			v, _ := self.(*ps.Object).Get(property)
			return ps.Text(c, v)
		})
	}
	for _, t := range recordTypes[warningStream:informationStream] {
		readsAs(t, "Message")
	}
	readsAs(recordTypes[informationStream], "MessageData")
	readsAs(hostMessageType, "Message")
	ps.Register(actionType, impactType)
}
