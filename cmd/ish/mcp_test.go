package main

import (
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
	"time"
)

func TestTheTypeScriptClientDrivesMCP(t *testing.T) {
	folder, err := filepath.Abs("testdata/mcp-client")
	if err == nil {
		_, err = os.Stat(filepath.Join(folder, "node_modules"))
	}
	if err != nil {
		t.Skip("needs Node.js, and `npm ci` in testdata/mcp-client")
	}
	if _, err := exec.LookPath("node"); err != nil {
		t.Skip("needs Node.js")
	}
	for _, transport := range []string{"stdio", "http"} {
		t.Run(transport, func(t *testing.T) {
			t.Parallel()
			ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
			defer cancel()
			client := exec.CommandContext(ctx, "node", filepath.Join(folder, "client.js"), transport)
			client.Dir, client.WaitDelay = t.TempDir(), time.Second
			client.Env = []string{"PATH=" + os.Getenv("PATH"), "HOME=" + t.TempDir(), noRaceSleep}
			if output, err := client.CombinedOutput(); err != nil {
				t.Fatalf("%v\n%s", err, output)
			}
		})
	}
}
