package audit

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/ish-lang/ish/internal/diag"
)

// headSize is fixed so that one write in place replaces a head, which a killed process cannot leave half done.
const headSize = 256

// A head says how far the log had got when an Append last finished.
type head struct {
	Version int    `json:"v"`
	Seq     int64  `json:"seq"`
	Size    int64  `json:"size"` // of the log, to the end of that entry
	Last    string `json:"last"` // its seal
}

// readHead gives nil if the file is still empty.
func (s *sealer) readHead(file *os.File) (*head, error) {
	text := make([]byte, headSize)
	n, err := file.ReadAt(text, 0)
	if err != nil && !errors.Is(err, io.EOF) {
		return nil, ioError(err)
	}
	if n == 0 {
		return nil, nil
	}
	text = bytes.TrimSpace(text[:n])
	var h head
	err = json.Unmarshal(text, &h)
	if h.Version > version {
		return nil, laterVersion(file.Name(), h.Version)
	}
	if _, ok := s.check(headDomain, text); !ok || err != nil {
		return nil, diag.New(diag.BadValue, "the audit log's head, %s, was edited or was made with another key", file.Name()).
			WithHint("give the key that the log was written with, or move the log and its head away to start a new one").
			With("problem", "head")
	}
	return &h, nil
}

func (s *sealer) writeHead(file *os.File, h head) error {
	text, _ := s.seal(headDomain, fmt.Appendf(nil, `{"v":%d,"seq":%d,"size":%d,"last":"%s"}`, version, h.Seq, h.Size, h.Last))
	_, err := file.WriteAt(fmt.Appendf(nil, "%-*s\n", headSize-1, text), 0)
	return ioError(err)
}
