package main

import (
	"errors"
	"strconv"
	"strings"
)

const limitUsage = "set the limit `NAME=N`: steps, depth or output, or a sandbox's file-size, files or bytes"

// setLimit reads such as steps=500M.
func (s *settings) setLimit(text string) error {
	name, amount, _ := strings.Cut(text, "=")
	for i, suffix := range []string{"k", "M", "G"} {
		if digits, ok := strings.CutSuffix(amount, suffix); ok {
			amount = digits + strings.Repeat("000", i+1)
			break
		}
	}
	n, err := strconv.ParseInt(amount, 10, 64)
	if err != nil || n <= 0 {
		return errors.New("expected NAME=N, where N is a whole number above 0 that may end in k, M or G")
	}
	ofSandbox := map[string]*int64{"file-size": &s.sandbox.MaxFileSize, "files": &s.sandbox.MaxFiles, "bytes": &s.sandbox.MaxBytes}
	switch {
	case name == "steps":
		s.limits.Steps = n
	case name == "depth":
		s.limits.Depth = int(n)
	case name == "output":
		s.limits.Output = n
	case ofSandbox[name] != nil:
		*ofSandbox[name], s.furnished = n, true
	default:
		return errors.New("the limits are steps, depth, output, file-size, files and bytes; see also --timeout and --memory-limit")
	}
	return nil
}
