package conformance

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/ish-lang/ish"
	"github.com/ish-lang/ish/internal/diag"
)

// limits keep a case that goes wrong from holding up the others.
var limits = ish.Limits{Time: time.Minute, Memory: 256 << 20}

func (c *testCase) skipUnlessRunnable(t *testing.T) {
	for program := range strings.FieldsSeq(c.sections["needs"]) {
		if _, err := exec.LookPath(program); err != nil {
			t.Skipf("needs %s", program)
		}
	}
}

func (c *testCase) run(t *testing.T) {
	c.skipUnlessRunnable(t)
	t.Cleanup(func() {
		if t.Failed() {
			t.Log(c.where)
		}
	})
	dir := c.folder(t)
	var stdout, stderr bytes.Buffer
	session, err := ish.NewSession(ish.Options{
		Dir: dir,
		Env: []string{
			"PATH=" + os.Getenv("PATH"), "HOME=" + dir, "TMPDIR=" + t.TempDir(), "TZ=UTC", "LC_ALL=C", "TEST_URL=" + serverURL(),
		},
		Stdin: strings.NewReader(c.sections["stdin"]), Stdout: &stdout, Stderr: &stderr,
		Limits: limits,
	})
	if err != nil {
		t.Fatal(err)
	}
	source, expectations := instrument(t, c.script)
	result, failure := session.Run(t.Context(), ish.Script{Name: "case", Source: source, Args: strings.Fields(c.sections["args"])})
	if err := session.Close(); err != nil {
		t.Error(err)
	}
	if !result.IsNull() {
		fmt.Fprintln(&stdout, result)
	}

	c.checkEnding(t, failure)
	printed := checkExpectations(t, stdout.String(), expectations)
	if want, stated := c.sections["stdout"]; (stated || !c.snippet) && printed != want {
		t.Errorf("stdout (-want +got):\n%s", cmp.Diff(want, printed))
	}
	if want := strings.TrimSpace(c.sections["stderr"]); !strings.Contains(stderr.String(), want) {
		t.Errorf("stderr is %q, want it to contain %q", &stderr, want)
	}
}

func (c *testCase) folder(t *testing.T) string {
	dir, err := filepath.EvalSymlinks(t.TempDir())
	if err == nil && c.snippet {
		err = os.CopyFS(dir, os.DirFS("testdata/project"))
	}
	for name, text := range c.files {
		path := filepath.Join(dir, name)
		if err == nil {
			err = os.MkdirAll(filepath.Dir(path), 0o777)
		}
		if err == nil {
			err = os.WriteFile(path, []byte(text), 0o666)
		}
	}
	if err != nil {
		t.Fatal(err)
	}
	return dir
}

var position = regexp.MustCompile(`^(\S+) (\d+:\d+)`)

func (c *testCase) checkEnding(t *testing.T, err error) {
	got, status := "", 0
	want := strings.TrimSpace(c.sections["error"])
	if err != nil {
		failure := diag.From(err)
		if status = failure.Status; failure.Code != diag.Exited {
			got = fmt.Sprintf("%s %s %s %q", failure.Code, failure.Message, failure.Hint, failure.DidYouMean)
		}
		if at := position.FindStringSubmatch(want); at != nil {
			if !strings.HasSuffix(fmt.Sprint(failure.Location), ":"+at[2]) {
				t.Errorf("the error is at %s, want %s", failure.Location, at[2])
			}
			want = at[1] + want[len(at[0]):]
		}
	}
	if got != want && !matchesError(got, want) {
		t.Errorf("error: %v\n got: %s\nwant: %s", err, got, want)
	}
	wantStatus, stated := c.sections["status"]
	if wantStatus = strings.TrimSpace(wantStatus); stated && wantStatus != strconv.Itoa(status) || !stated && got == "" && status != 0 {
		t.Errorf("the status is %d, want %q", status, wantStatus)
	}
}
