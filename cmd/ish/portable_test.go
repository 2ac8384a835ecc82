package main

import (
	"os"
	"testing"

	"golang.org/x/tools/go/packages"
)

// Checking types from source finds what a cross-build would, in a tenth of the time.
func TestItCompilesForOtherSystems(t *testing.T) {
	if testing.Short() {
		t.Skip("it reads all the source")
	}
	for system, processor := range map[string]string{"darwin": "arm64", "windows": "amd64"} {
		t.Run(system, func(t *testing.T) {
			loaded, err := packages.Load(&packages.Config{
				Mode: packages.NeedName | packages.NeedImports | packages.NeedDeps | packages.NeedTypes | packages.NeedSyntax,
				Env:  append(os.Environ(), "GOOS="+system, "GOARCH="+processor, "CGO_ENABLED=0"),
			}, "github.com/ish-lang/ish/...")
			if err != nil || len(loaded) == 0 {
				t.Fatal("no package was loaded:", err)
			}
			for p := range packages.Postorder(loaded) {
				for _, err := range p.Errors {
					t.Error(err)
				}
			}
		})
	}
}
