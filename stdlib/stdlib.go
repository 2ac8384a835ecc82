// Package stdlib gathers the builtins of ish. Each family has a package of its own below internal.
package stdlib

import (
	"sync"

	"github.com/ish-lang/ish/internal/builtin"
	"github.com/ish-lang/ish/stdlib/internal/awk"
	"github.com/ish-lang/ish/stdlib/internal/bash"
	"github.com/ish-lang/ish/stdlib/internal/collection"
	"github.com/ish-lang/ish/stdlib/internal/core"
	"github.com/ish-lang/ish/stdlib/internal/database"
	"github.com/ish-lang/ish/stdlib/internal/date"
	"github.com/ish-lang/ish/stdlib/internal/digest"
	"github.com/ish-lang/ish/stdlib/internal/discovery"
	"github.com/ish-lang/ish/stdlib/internal/economy"
	"github.com/ish-lang/ish/stdlib/internal/files"
	"github.com/ish-lang/ish/stdlib/internal/format"
	"github.com/ish-lang/ish/stdlib/internal/number"
	"github.com/ish-lang/ish/stdlib/internal/paths"
	"github.com/ish-lang/ish/stdlib/internal/process"
	"github.com/ish-lang/ish/stdlib/internal/pwsh"
	"github.com/ish-lang/ish/stdlib/internal/repo"
	"github.com/ish-lang/ish/stdlib/internal/safety"
	"github.com/ish-lang/ish/stdlib/internal/system"
	"github.com/ish-lang/ish/stdlib/internal/text"
	"github.com/ish-lang/ish/stdlib/internal/undo"
	"github.com/ish-lang/ish/stdlib/internal/web"
	"github.com/ish-lang/ish/stdlib/internal/zsh"
)

// Library returns every builtin. Do not change it.
func Library() *builtin.Library { return library() }

var library = sync.OnceValue(func() *builtin.Library {
	l := builtin.NewLibrary(
		core.Family, collection.Family, number.Family, text.Family, date.Family, paths.Family,
		digest.Family, format.Family, database.Family, files.Family, process.Family, system.Family, web.Family, safety.Family, undo.Family,
		repo.Family, economy.Family, discovery.Family,
	)
	bashDialect := sync.OnceValue(func() *builtin.Dialect { return bash.Dialect(l) })
	zshDialect := sync.OnceValue(func() *builtin.Dialect { return zsh.Dialect(l) })
	pwshDialect := sync.OnceValue(func() *builtin.Dialect { return pwsh.Dialect(l) })
	awkDialect := sync.OnceValue(func() *builtin.Dialect { return awk.Dialect(l) })
	l.Dialect = func(name string) *builtin.Dialect {
		switch name {
		case "bash":
			return bashDialect()
		case "zsh":
			return zshDialect()
		case "pwsh":
			return pwshDialect()
		case "awk":
			return awkDialect()
		}
		return nil
	}
	return l
})
