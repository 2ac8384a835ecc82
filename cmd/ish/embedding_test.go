package main

import (
	"context"
	"os"
	"os/exec"
	"testing"
	"time"
)

func TestEmbeddingExamples(t *testing.T) {
	for program, example := range map[string]string{"python3": "sandbox.py", "node": "sandbox.mjs"} {
		t.Run(program, func(t *testing.T) {
			if _, err := exec.LookPath(program); err != nil {
				t.Skipf("%s is not installed", program)
			}
			t.Parallel()
			ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
			defer cancel()
			command := exec.CommandContext(ctx, program, "../../examples/embedding/"+example)
			command.Env = append(os.Environ(), noRaceSleep, "IRONSHELL_STATE_DIR="+t.TempDir())
			if out, err := command.CombinedOutput(); err != nil || string(out) != "HELLO WORLD\n2\nfailed: true\n" {
				t.Errorf("got %q, %v", out, err)
			}
		})
	}
}
