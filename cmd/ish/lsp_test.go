package main

import (
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
	"time"
)

// TestNeovim has a real editor use ish lsp. The Lua script makes the checks.
func TestNeovim(t *testing.T) {
	if _, err := exec.LookPath("nvim"); err != nil {
		t.Skip("nvim is not installed")
	}
	script, err := filepath.Abs("testdata/neovim.lua")
	if err != nil {
		t.Fatal(err)
	}
	ctx, cancel := context.WithTimeout(t.Context(), 2*time.Minute)
	defer cancel()
	nvim := exec.CommandContext(ctx, "nvim", "--headless", "--clean", "-n", "-c", "lua dofile(vim.env.SCRIPT)", "-c", "cquit")
	nvim.Dir = t.TempDir()
	nvim.Env = append(os.Environ(), noRaceSleep, "SCRIPT="+script)
	for _, kind := range []string{"CACHE", "CONFIG", "DATA", "STATE"} {
		nvim.Env = append(nvim.Env, "XDG_"+kind+"_HOME="+t.TempDir())
	}
	if output, err := nvim.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, output)
	}
}
