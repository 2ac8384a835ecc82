// Package database holds the builtins that stand on SQLite: SQL over rows and files, and a key-value store.
package database

import (
	"slices"

	"github.com/ish-lang/ish/internal/builtin"
	"github.com/ish-lang/ish/internal/effect"
)

// Family declares them.
var Family = builtin.Family{
	Title: "Databases",
	Summary: "SQL is that of SQLite, which is built in, with JSON, FTS5, R-trees and REGEXP. Values go in params, never in the " +
		"text: an Array for ?, or a Record for :name. A Bool becomes 1 or 0, an Array or a Record becomes JSON text, and a String " +
		"that is not UTF-8 a blob. Text and blobs come back as Strings, and a repeated column as name_2. Bad SQL is E_BAD_ARG, " +
		"and a broken constraint E_BAD_VALUE. Each call opens and closes its database, and waits up to 10 seconds for another " +
		"program's lock before E_BAD_STATE. SQLite sorts in memory, and may use as much again as the run's limit, up to 2 GiB.",
	Builtins: slices.Concat(rowDecls, sqliteDecls, storeDecls),
}

const (
	paramsParam = "params?: Array | Record"
	readWrite   = effect.ReadLocal | effect.WriteLocal
)
