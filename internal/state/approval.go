package state

import (
	"crypto/rand"
	"encoding/hex"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/ish-lang/ish/internal/diag"
)

// Lifetime is how long a request can be granted, and then how long the grant can be used.
const Lifetime = time.Hour

// A request is one file, named for its action. Its extension is its stage and its
// modification time is when that began, so one rename grants it and one removal uses it up.
const asked, granted = ".asked", ".granted"

// A Request asks a person to allow one action.
type Request struct {
	versioned
	Token     string   `json:"token"` // random, so that a token which was used can never match again
	What      string   `json:"what"`
	Builtin   string   `json:"builtin"`
	Classes   []string `json:"classes"`
	Targets   []string `json:"targets"`
	Rule      string   `json:"rule"`
	Workspace string   `json:"workspace"`
}

// live reads a request that has not expired, and removes one that has.
func (d Dir) live(path string) (r Request, ok bool, err error) {
	info, err := os.Stat(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return r, false, nil
	case err != nil:
		return r, false, failure(d, err)
	case time.Since(info.ModTime()) > Lifetime:
		_ = os.Remove(path) // another process may have
		return r, false, nil
	}
	ok, err = d.load(path, &r)
	return r, ok, err
}

// Ask records a request for the action with a digest and gives it a token, unless one is waiting already.
func (d Dir) Ask(digest string, r Request) (Request, error) {
	path := d.path("requests", digest+asked)
	if waiting, ok, err := d.live(path); ok || err != nil {
		return waiting, err
	}
	var random [8]byte
	_, _ = rand.Read(random[:]) // it never fails
	r.Version, r.Token = version, "apv_"+hex.EncodeToString(random[:])
	err := d.store(path, r, os.Link)
	if errors.Is(err, fs.ErrExist) { // another process was first
		_, err = d.load(path, &r)
	}
	return r, err
}

// Waiting lists the requests that can be granted.
func (d Dir) Waiting() (requests []Request, err error) {
	err = d.eachWaiting(func(_ string, r Request) { requests = append(requests, r) })
	return requests, err
}

func (d Dir) eachWaiting(visit func(path string, r Request)) error {
	entries, err := os.ReadDir(d.path("requests"))
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return failure(d, err)
	}
	for _, entry := range entries {
		path := d.path("requests", entry.Name())
		if stage := filepath.Ext(path); stage != asked && stage != granted {
			continue
		}
		r, ok, err := d.live(path)
		if err != nil {
			return err
		}
		if ok && filepath.Ext(path) == asked {
			visit(path, r)
		}
	}
	return nil
}

// Grant grants the requests that tokens name: all of them, or none.
func (d Dir) Grant(tokens ...string) ([]Request, error) {
	paths, byToken := map[string]string{}, map[string]Request{}
	if err := d.eachWaiting(func(path string, r Request) { paths[r.Token], byToken[r.Token] = path, r }); err != nil {
		return nil, err
	}
	tokens = slices.Compact(slices.Sorted(slices.Values(tokens)))
	for _, token := range tokens {
		if paths[token] == "" {
			return nil, diag.New(diag.NotFound, "no request with the token %s is waiting", token).
				WithHint("it may have expired or been granted already; `ish approve` lists those that are")
		}
	}
	var requests []Request
	for _, token := range tokens {
		err := os.Chtimes(paths[token], time.Time{}, time.Now())
		if err == nil {
			err = os.Rename(paths[token], strings.TrimSuffix(paths[token], asked)+granted)
		}
		if err != nil {
			return requests, failure(d, err)
		}
		requests = append(requests, byToken[token])
	}
	return requests, nil
}

// IsGranted reports whether [Dir.Redeem] would succeed now.
func (d Dir) IsGranted(digest string, tokens []string) bool {
	_, path := d.grantFor(digest, tokens)
	return path != ""
}

// Redeem uses up the grant for an action, if there is one. A request counts as granted if its token is among those given.
func (d Dir) Redeem(digest string, tokens []string) (Request, bool) {
	r, path := d.grantFor(digest, tokens)
	return r, path != "" && os.Remove(path) == nil
}

// grantFor takes a record that cannot be read for no grant.
func (d Dir) grantFor(digest string, tokens []string) (Request, string) {
	for _, stage := range []string{granted, asked} {
		path := d.path("requests", digest+stage)
		if r, ok, _ := d.live(path); ok && (stage == granted || slices.Contains(tokens, r.Token)) {
			return r, path
		}
	}
	return Request{}, ""
}
