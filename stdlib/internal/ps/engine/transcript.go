package engine

import (
	"cmp"

	"github.com/ish-lang/ish/stdlib/internal/ps"
	"github.com/ish-lang/ish/stdlib/internal/ps/display"
)

// A Transcript takes a copy of all that is displayed.
type Transcript struct {
	Path  string
	Write func(text string) error
	Close func() error
}

// StartTranscript adds one to those in progress.
func (r *Runspace) StartTranscript(t *Transcript) { r.transcripts = append(r.transcripts, t) }

// StopTranscript closes the one that was started last, and gives its path.
func (r *Runspace) StopTranscript() (string, error) {
	last := len(r.transcripts) - 1
	if last < 0 {
		return "", ps.Fail(automation+"PSInvalidOperationException", "An error occurred stopping transcription: The host is not currently transcribing.")
	}
	t, err := r.transcripts[last], r.printer.Release()
	r.transcripts = r.transcripts[:last]
	return t.Path, cmp.Or(err, t.Close())
}

func (r *Runspace) transcribe(text string) error {
	for _, t := range r.transcripts {
		if err := t.Write(display.WithoutColors(text)); err != nil {
			return err
		}
	}
	return nil
}
