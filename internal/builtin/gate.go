package builtin

import (
	"github.com/ish-lang/ish/internal/host"
	"github.com/ish-lang/ish/internal/secret"
	"github.com/ish-lang/ish/internal/value"
)

// A Gate is what a script can ask of the effect gate, be that on or off.
type Gate interface {
	Status() value.Value
	Governors() value.Value
	// Explain tells what code may do, and reads what it imports through files.
	Explain(files *host.Handle, code, language string) (value.Value, error)

	// Redacts reports whether what is shown or stored has to go through Redactor first.
	Redacts() bool
	Redactor() *secret.Redactor

	Principal() string
	Can(principal, permission string) (bool, error)
	// Permit and Approve are the operator's, and fail under the gate.
	Permit(principal, permission string, permitted bool) (changed bool, err error)
	Approve(token string) (what string, err error)

	// Note adds the script's own entry to the audit log.
	Note(action, target string, meta value.Value) error
	EachEntry(visit func(value.Value) error) error
	VerifyLog() (entries int64, err error)
}
