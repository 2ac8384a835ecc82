package web

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"net/http"
	"path"
	"strconv"
	"strings"

	"github.com/ish-lang/ish/stdlib/internal/utility"
)

func wgetUtility() *utility.Utility {
	return &utility.Utility{
		Name: "wget", Effects: effects, Trouble: 2, Run: runWget,
		Flags: "O|output-document= P|directory-prefix= no-clobber q|quiet no-verbose S|server-response spider header= U|user-agent= " +
			"method= post-data|body-data= post-file|body-file= user|http-user= password|http-password= max-redirect= T|timeout= t|tries=",
		Rewrite: func(args []string) []string {
			for i, arg := range args {
				args[i] = cmp.Or(map[string]string{"-nv": "--no-verbose", "-nc": "--no-clobber"}[arg], arg)
			}
			return args
		},
	}
}

type wget struct {
	*utility.Call
	exchange
	document io.Writer // where all bodies go, with -O
}

type statusError struct{ *http.Response }

func (e statusError) Error() string { return "ERROR " + strings.Replace(e.Status, " ", ": ", 1) + "." }

func runWget(c *utility.Call) error {
	if len(c.Operands) == 0 {
		return errors.New("missing URL")
	}
	w, n := &wget{Call: c}, numbers{call: c}
	w.redirects, w.timeout = int(n.get("max-redirect", 20)), n.seconds("T")
	if err := cmp.Or(n.err, w.compose()); err != nil {
		return err
	}
	if name := c.Value("O"); name == "-" {
		w.document = c.Stdout
	} else if c.Has("O") {
		f, err := c.Host.Create(name)
		if err != nil {
			return fmt.Errorf("%s: %w", name, err)
		}
		defer f.Close()
		w.document = f
	}
	for _, address := range c.Operands {
		err := w.fetch(address)
		if utility.Ends(err) {
			return err
		}
		switch refusal, isRefusal := errors.AsType[statusError](err); {
		case err == nil:
			continue
		case isRefusal && refusal.StatusCode == http.StatusUnauthorized:
			c.Status = 6
		case isRefusal:
			c.Status = 8
		case errors.Is(err, errWrite):
			c.Status = 3
		default:
			c.Status = 4
		}
		w.tell("%s: %v", address, err)
	}
	return nil
}

func (w *wget) tell(format string, args ...any) {
	if !w.Has("q") {
		w.Warn(format, args...)
	}
}

func (w *wget) compose() error {
	w.method, w.body, w.headers = http.MethodGet, w.Value("post-data"), w.Values("header")
	w.defaults = http.Header{"User-Agent": {cmp.Or(w.Value("U"), "Wget/1 (ish)")}, "Accept": {"*/*"}, "Accept-Encoding": {"identity"}}
	if w.Has("user") {
		w.defaults.Set("Authorization", basic(w.Value("user")+":"+w.Value("password")))
	}
	if w.Has("post-file") {
		content, err := w.ReadFile(w.Value("post-file"))
		if err != nil {
			return fmt.Errorf("%s: %w", w.Value("post-file"), err)
		}
		w.body = string(content)
	}
	if w.Has("post-data", "post-file") {
		w.method = http.MethodPost
		w.defaults.Set("Content-Type", "application/x-www-form-urlencoded")
	} else if w.Has("spider") {
		w.method = http.MethodHead
	}
	w.method = cmp.Or(strings.ToUpper(w.Value("method")), w.method)
	return nil
}

func (w *wget) fetch(address string) error {
	dir := cmp.Or(w.Value("P"), ".")
	first := dir + "/" + cmp.Or(remoteName(address), "index.html")
	name := first
	for copies := 1; w.document == nil; copies++ {
		if _, err := w.Host.Lstat(name); err != nil {
			break
		} else if w.Has("no-clobber") {
			w.tell("%s is already there; not retrieving", w.QuoteValue(path.Clean(name)))
			return nil
		}
		name = first + "." + strconv.Itoa(copies)
	}
	return w.send(w.Call, address, func(response *http.Response) (err error) {
		if w.Has("S") {
			fmt.Fprintln(w.Stderr, "  "+strings.Join(headLines(response), "\n  "))
		}
		switch {
		case response.StatusCode >= http.StatusMultipleChoices:
			return statusError{response}
		case w.Has("spider"):
			return nil
		case w.document != nil:
			_, err = io.Copy(w.document, response.Body)
			return err
		}
		if err = w.Host.MkdirAll(dir); err == nil {
			_, err = save(w.Call, name, response.Body)
		}
		if err == nil {
			w.tell("%s saved", w.QuoteValue(path.Clean(name)))
		}
		return err
	})
}
