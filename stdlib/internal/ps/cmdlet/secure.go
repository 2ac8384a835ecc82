package cmdlet

import (
	"encoding/binary"
	"encoding/hex"

	"github.com/ish-lang/ish/internal/effect"
	"github.com/ish-lang/ish/stdlib/internal/ps"
	"github.com/ish-lang/ish/stdlib/internal/ps/dotnet"
	"github.com/ish-lang/ish/stdlib/internal/ps/engine"
)

// secureCmdlets have no key. As in PowerShell on Linux, the stored form is then only the text's UTF-16 in hexadecimal.
func secureCmdlets() []*engine.Cmdlet {
	return []*engine.Cmdlet{
		{
			Name: "ConvertTo-SecureString", Effects: effect.Pure,
			Summary: "Makes a secure string of plain text, or of what ConvertFrom-SecureString gave.",
			Params:  "String string 0 required pipe\nAsPlainText switch\nForce switch",
			Process: func(c *engine.Call) error {
				text := c.String("String")
				if !c.Switch("AsPlainText") {
					var err error
					if text, err = fromStoredForm(text); err != nil {
						return c.Report(err)
					}
				}
				return c.Write(&dotnet.SecureString{Text: text})
			},
		},
		{
			Name: "ConvertFrom-SecureString", Effects: effect.Pure,
			Summary: "Gives the text of a secure string, plain or in a form to be stored.",
			Params:  "SecureString securestring 0 required pipe\nAsPlainText switch",
			Process: func(c *engine.Call) error {
				secure, ok := c.Arg("SecureString").(*dotnet.SecureString)
				if !ok {
					return c.Report(nullArgument("SecureString"))
				}
				if c.Switch("AsPlainText") {
					return c.Write(secure.Text)
				}
				return c.Write(storedForm(secure.Text))
			},
		},
	}
}

func storedForm(text string) string {
	var data []byte
	for _, unit := range ps.Units(text) {
		data = binary.LittleEndian.AppendUint16(data, unit)
	}
	return hex.EncodeToString(data)
}

func fromStoredForm(text string) (string, error) {
	data, err := hex.DecodeString(text)
	if err != nil {
		return "", ps.Fail(badArgument, "The parameter value \"%s\" is not a valid encrypted string.", text)
	}
	units := make([]uint16, len(data)/2)
	for i := range units {
		units[i] = binary.LittleEndian.Uint16(data[2*i:])
	}
	return ps.FromUnits(units), nil
}
