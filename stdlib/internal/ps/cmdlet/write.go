package cmdlet

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/ish-lang/ish/internal/effect"
	"github.com/ish-lang/ish/internal/host"
	"github.com/ish-lang/ish/stdlib/internal/ps"
	"github.com/ish-lang/ish/stdlib/internal/ps/dotnet"
	"github.com/ish-lang/ish/stdlib/internal/ps/engine"
)

func writeCmdlets() []*engine.Cmdlet {
	remark := func(stream string, write func(c *engine.Call, text string) error) *engine.Cmdlet {
		return &engine.Cmdlet{
			Name: "Write-" + stream, Effects: effect.Pure,
			Summary: "Writes a message to the " + strings.ToLower(stream) + " stream.",
			Params:  "Message string 0 required pipe alias=Msg",
			Process: func(c *engine.Call) error { return write(c, c.String("Message")) },
		}
	}
	return []*engine.Cmdlet{
		remark("Warning", (*engine.Call).Warn), remark("Verbose", (*engine.Call).Verbose), remark("Debug", (*engine.Call).Debug),
		{
			Name: "Write-Output", Aliases: []string{"echo", "write"}, Effects: effect.Pure,
			Summary: "Sends items down the pipeline.",
			Params:  "InputObject object 0 required pipe rest\nNoEnumerate switch",
			Process: func(c *engine.Call) error {
				if c.Switch("NoEnumerate") {
					return c.Write(c.Arg("InputObject"))
				}
				return c.WriteAll(c.Arg("InputObject"))
			},
		},
		{
			Name: "Write-Host", Effects: effect.Pure,
			Summary: "Shows text, apart from the output.",
			Params: `Object object 0 pipe rest alias=Msg,Message
				NoNewline switch
				Separator object
				ForegroundColor ConsoleColor
				BackgroundColor ConsoleColor`,
			Process: func(c *engine.Call) error {
				separator := " "
				if c.Has("Separator") {
					separator = c.String("Separator")
				}
				text, err := hostText(c, c.Arg("Object"), separator, 0)
				if err != nil {
					return err
				}
				return c.WriteHost(painted(c, text), !c.Switch("NoNewline"))
			},
		},
		{
			Name: "Write-Information", Effects: effect.Pure,
			Summary: "Writes a value to the information stream.",
			Params:  "MessageData object 0 required pipe alias=Msg,Message\nTags string[] 1",
			Process: func(c *engine.Call) error { return c.Inform(c.Arg("MessageData"), c.Strings("Tags")) },
		},
		{
			Name: "Write-Error", Effects: effect.Pure,
			Summary: "Reports an error, and lets the script go on.",
			// The first position also takes an exception or a record.
			Params: `Message object 0 pipe alias=Msg
				Exception Exception
				ErrorRecord ErrorRecord
				Category ErrorCategory
				ErrorId string
				TargetObject object
				CategoryActivity string alias=Activity
				RecommendedAction string`,
			Process: func(c *engine.Call) error { return c.WriteError(requestedError(c)) },
		},
		{
			Name: "Write-Progress", Effects: effect.Pure,
			Summary: "Accepts a report of progress. No bar is drawn, as in PowerShell when there is no terminal.",
			Params: `Activity string 0
				Status string 1
				Id int 2
				PercentComplete int
				SecondsRemaining int
				CurrentOperation string
				ParentId int
				SourceId int
				Completed switch`,
			Process: func(c *engine.Call) error { return atLeast(c, -1, "PercentComplete") },
		},
	}
}

func painted(c *engine.Call, text string) string {
	for name, black := range map[string]int64{"ForegroundColor": 30, "BackgroundColor": 40} {
		if colour, ok := c.Arg(name).(ps.Enum); ok && c.HostShowsColour() {
			n := colour.Number // its bits are blue, green, red and bright, where a terminal has red first
			text = fmt.Sprintf("\x1b[%dm%s\x1b[0m", black+n&1*4+n&2+n>>2&1+n>>3*60, text)
		}
	}
	return text
}

// hostText joins the items of collections at any depth.
func hostText(c *engine.Call, v ps.Value, separator string, depth int) (string, error) {
	const maxDepth = 100
	var items []ps.Value
	switch v := v.(type) {
	case *ps.Table:
		for key, x := range v.All() {
			items = append(items, "["+messageText(c, key)+", "+messageText(c, x)+"]")
		}
	case ps.Enumerable:
		items = slices.Clone(ps.Items(v))
	case *ps.Type:
		return ps.ToString(c.Context, v)
	default:
		return ps.Text(c.Context, v)
	}
	if depth > maxDepth {
		return "", ps.Fail(badOperation, "The collection is nested too deeply to be shown.")
	}
	for i, item := range items {
		text, err := hostText(c, item, separator, depth+1)
		if items[i] = text; cmp.Or(err, c.Budget.Step(1)) != nil {
			return "", cmp.Or(err, c.Budget.Err())
		}
	}
	return ps.Join(c.Context, items, separator)
}

func requestedError(c *engine.Call) *ps.ErrorRecord {
	message := c.Arg("Message")
	if given, ok := c.Arg("ErrorRecord").(*ps.ErrorRecord); ok {
		message = given
	}
	if given, ok := message.(*ps.ErrorRecord); ok && !c.Piped && !c.Has("Exception") && !c.Has("Category") && !c.Has("ErrorId") {
		record := *given
		return &record
	}
	record := &ps.ErrorRecord{Category: cmp.Or(c.String("Category"), "NotSpecified"), Target: c.Arg("TargetObject")}
	record.Command, record.Activity = cmp.Or(c.CallerName(), c.Name), cmp.Or(c.String("CategoryActivity"), c.Name)
	if e, ok := message.(*ps.Object); ok && e.Type().Is(ps.ExceptionType) && !c.Has("Exception") {
		record.Exception, message = e, nil
	} else if record.Exception, _ = c.Arg("Exception").(*ps.Object); record.Exception == nil {
		record.Exception, message = ps.NewException("Microsoft.PowerShell.Commands.WriteErrorException", c.String("Message"), nil), nil
	}
	if message != nil || c.Has("RecommendedAction") {
		record.Details = ps.NewErrorDetails(cmp.Or(messageText(c, message), record.Message()), c.String("RecommendedAction"))
	}
	record.ID = cmp.Or(c.String("ErrorId"), record.Exception.Type().Name)
	if caller := c.CallerName(); caller != "" {
		record.ID += "," + caller
	}
	return record
}

func readHost() *engine.Cmdlet {
	return &engine.Cmdlet{
		Name: "Read-Host", Effects: effect.ReadLocal,
		Summary: "Reads a line from standard input.",
		Params:  "Prompt object 0 rest\nAsSecureString switch\nMaskInput switch",
		Process: func(c *engine.Call) error {
			hidden, atTerminal := c.Switch("AsSecureString") || c.Switch("MaskInput"), c.Host.Terminal(host.Stdin).IsTerminal
			if hidden && atTerminal {
				return ps.Unsupported("hiding what is typed at a terminal is not supported; pipe the secret in")
			}
			if prompt := c.String("Prompt"); prompt != "" {
				if err := c.Runspace.Print(prompt + ": "); err != nil {
					return err
				}
			}
			line, err := callStatic(c, "Console", "ReadLine")
			text, _ := line.(string)
			if echo := text; err == nil && !atTerminal {
				if hidden {
					echo = strings.Repeat("*", len(text))
				}
				err = c.Runspace.Print(echo + "\n")
			}
			if err != nil {
				return err
			}
			if c.Switch("AsSecureString") {
				line = &dotnet.SecureString{Text: text}
			}
			return c.Write(line)
		},
	}
}
