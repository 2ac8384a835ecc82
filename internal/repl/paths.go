package repl

import (
	"os"
	"path/filepath"
	"runtime"
)

const (
	stateVariable  = "IRONSHELL_STATE_DIR"
	configVariable = "IRONSHELL_CONFIG"
)

// rcPath gives the start-up file, or "" if the user has no config folder, and whether the user named it.
func rcPath() (path string, named bool) {
	if path := os.Getenv(configVariable); path != "" {
		return path, true
	}
	dir, err := userFolder("XDG_CONFIG_HOME", ".config", os.UserConfigDir)
	if err != nil {
		return "", false
	}
	return filepath.Join(dir, "ish", "init.ish"), false
}

func historyPath() (string, error) {
	if dir := os.Getenv(stateVariable); dir != "" {
		return filepath.Join(dir, "history"), nil
	}
	dir, err := userFolder("XDG_STATE_HOME", ".local/state", os.UserCacheDir)
	return filepath.Join(dir, "ish", "history"), err
}

// userFolder follows the XDG convention, on macOS too, as command-line tools do.
func userFolder(variable, belowHome string, onWindows func() (string, error)) (string, error) {
	if dir := os.Getenv(variable); filepath.IsAbs(dir) {
		return dir, nil
	}
	if runtime.GOOS == "windows" {
		return onWindows()
	}
	home, err := os.UserHomeDir()
	return filepath.Join(home, belowHome), err
}
