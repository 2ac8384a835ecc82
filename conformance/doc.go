// Package conformance holds the cases that define ish, and the tests that run them.
// README.md describes the case files.
package conformance
