package main

import "runtime/debug"

// version, if set with -ldflags "-X main.version=…", stands for the one that Go recorded.
var version string

func buildVersion() string {
	if version != "" {
		return version
	}
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		return info.Main.Version
	}
	return "(devel)"
}
