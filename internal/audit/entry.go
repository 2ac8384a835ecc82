// Package audit keeps a log that shows when it has been tampered with.
//
// The log is JSON Lines. Each line is sealed with HMAC-SHA256 and names the seal of the one before, so none
// can be changed or moved. A separate file, the head, anchors the last line, so none can be cut off the end.
// A new entry always follows the head, whatever has become of the log, so writing never hides damage.
package audit

import (
	"bytes"
	"encoding/json"
	"time"
	"unicode/utf8"

	"github.com/ish-lang/ish/internal/diag"
)

const (
	version = 1
	maxLine = 16 << 20
)

// An Entry records one action.
type Entry struct {
	Seq       int64          `json:"seq"` // from 1
	Time      time.Time      `json:"time"`
	Run       string         `json:"run,omitempty"`
	Principal string         `json:"principal,omitempty"`
	Builtin   string         `json:"builtin,omitempty"`
	Action    string         `json:"action,omitempty"`
	Target    string         `json:"target,omitempty"` // any bytes
	Classes   []string       `json:"classes,omitempty"`
	Decision  string         `json:"decision,omitempty"`
	Rule      string         `json:"rule,omitempty"`
	Meta      map[string]any `json:"meta,omitempty"` // numbers are read back as json.Number
}

// Files says where a log is kept. Head and Key belong where whatever can write Log cannot reach.
type Files struct{ Log, Head, Key string }

// A record is an Entry as a line of the log has it.
type record struct {
	Version int `json:"v"`
	Entry
	RawTarget []byte `json:"target_base64,omitempty"` // when JSON cannot hold Target
	Prev      string `json:"prev"`
}

// encode gives the line, with its line end, that puts e after the entry whose seal is prev.
func (s *sealer) encode(e Entry, prev string) (line []byte, seal string, err error) {
	r := record{Version: version, Entry: e, Prev: prev}
	if !utf8.ValidString(e.Target) {
		r.RawTarget = []byte(e.Target)
	}
	var text bytes.Buffer
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(r); err != nil {
		return nil, "", diag.New(diag.BadValue, "cannot write the audit entry as JSON: %w", err)
	}
	if text.Len()+trailerSize > maxLine {
		return nil, "", diag.New(diag.BadValue, "the audit entry is larger than %d MiB", maxLine>>20)
	}
	// The encoder nests deeper than the decoder will.
	if e.Meta != nil && !json.Valid(text.Bytes()) {
		return nil, "", diag.New(diag.BadValue, "the audit entry is nested too deeply")
	}
	line, seal = s.seal(entryDomain, bytes.TrimSpace(text.Bytes()))
	return append(line, '\n'), seal, nil
}

// decode reads a line without its line end. It is not ok unless the key sealed it.
func (s *sealer) decode(line []byte) (r record, seal string, ok bool) {
	if seal, ok = s.check(entryDomain, line); !ok {
		return r, "", false
	}
	decoder := json.NewDecoder(bytes.NewReader(line))
	decoder.UseNumber()
	err := decoder.Decode(&r)
	if r.RawTarget != nil {
		r.Target = string(r.RawTarget)
	}
	return r, seal, err == nil || r.Version > version
}

func laterVersion(path string, found int) *diag.Error {
	return diag.New(diag.Unimplemented, "%s has version %d, and this ish reads version %d", path, found, version).WithHint("upgrade ish")
}

func ioError(err error) error {
	if err == nil {
		return nil
	}
	return diag.New(diag.IO, "cannot use the audit log: %w", err)
}
