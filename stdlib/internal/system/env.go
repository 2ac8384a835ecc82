package system

import (
	"strings"

	"github.com/ish-lang/ish/internal/builtin"
	"github.com/ish-lang/ish/internal/diag"
	"github.com/ish-lang/ish/internal/effect"
	"github.com/ish-lang/ish/internal/value"
	"github.com/ish-lang/ish/stdlib/internal/scalar"
)

var environment = []*builtin.Decl{
	{
		Signature: "env(name?: String, default?: T) -> String|T|Record|Null",
		Aliases:   []string{"sys.env"},
		Effects:   effect.ReadLocal,
		Summary:   "Gives an environment variable, or the default or null if it is not set.",
		Detail:    "A variable that is set but empty gives `\"\"`. With no name, it gives a Record of them all.",
		Example: `env("NO_SUCH_VARIABLE")  #=> null
int(env("NO_SUCH_VARIABLE", "8080"))  #=> 8080`,
		Run: env,
	},
	{
		Signature: "sys.env_all() -> Record",
		Effects:   effect.ReadLocal,
		Summary:   "Gives every environment variable, sorted by name.",
		Example:   `"PATH" in sys.env_all()  #=> true`,
		Run:       envAll,
	},
	{
		Signature: "set_env(name: String, value: String|Number|Bool) -> Null",
		Piped:     "value",
		Effects:   effect.WriteLocal,
		Summary:   "Sets an environment variable for the rest of the session.",
		Example:   "set_env(\"PORT\", 8080)\n`sh -c 'echo $PORT'` | trim  #=> \"8080\"",
		Run:       setEnv,
	},
	{
		Signature: "unset_env(name: String) -> Null",
		Effects:   effect.WriteLocal,
		Summary:   "Removes an environment variable, if it is set.",
		Example: `set_env("DEBUG", "1")
unset_env("DEBUG")
env("DEBUG")  #=> null`,
		Run: func(c *builtin.Context, args []value.Value) (value.Value, error) {
			return value.Null(), c.Host.Unsetenv(args[0].Str())
		},
	},
}

func env(c *builtin.Context, args []value.Value) (value.Value, error) {
	name, fallback := args[0], args[1]
	if name.IsNull() {
		if !fallback.IsNull() {
			return value.Null(), diag.New(diag.BadArg, "there is a default, but the variable's name is null")
		}
		return envAll(c, nil)
	}
	text, isSet, err := c.Host.Getenv(name.Str())
	if !isSet {
		return fallback, err
	}
	return value.String(text), err
}

func envAll(c *builtin.Context, _ []value.Value) (value.Value, error) {
	entries, err := c.Host.Environ()
	var variables value.RecordBuilder
	for _, entry := range entries {
		end := 1 + strings.IndexByte(entry[1:], '=') // on Windows some names begin with "="
		variables.Set(entry[:end], value.String(entry[end+1:]))
	}
	return variables.Build(), err
}

func setEnv(c *builtin.Context, args []value.Value) (value.Value, error) {
	text, err := scalar.Text(args[1], "value")
	if err != nil {
		return value.Null(), err
	}
	return value.Null(), c.Host.Setenv(args[0].Str(), text)
}
