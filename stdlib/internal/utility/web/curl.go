package web

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/ish-lang/ish/stdlib/internal/utility"
)

func curlUtility() *utility.Utility {
	return &utility.Utility{
		Name: "curl", Effects: effects, Trouble: 2, Run: runCurl,
		Flags: "X|request= H|header= A|user-agent= e|referer= b|cookie= u|user= oauth2-bearer= r|range= url= I|head G|get " +
			"d|data|data-ascii= data-raw= data-binary= data-urlencode= json= F|form= T|upload-file= L|location max-redirs= compressed " +
			"o|output= O|remote-name create-dirs i|include D|dump-header= w|write-out= f|fail fail-with-body " +
			"m|max-time= connect-timeout= retry= retry-delay= s|silent S|show-error no-progress-meter #|progress-bar N|no-buffer g|globoff " +
			"v|verbose k|insecure",
	}
}

const badCertificate = 60

// A curlFailure has one of curl's numbers, which is also its status.
type curlFailure struct {
	number int
	text   string
}

func (f curlFailure) Error() string { return f.text }

type curl struct {
	*utility.Call
	exchange
	query   string
	retries int
	delay   time.Duration
	facts   map[string]string // of the last transfer, for -w
}

func runCurl(call *utility.Call) error {
	c, n := &curl{Call: call}, numbers{call: call}
	addresses := slices.Concat(c.Operands, c.Values("url"))
	if len(addresses) == 0 {
		return utility.Usage("no URL specified!")
	}
	if c.Has("L") {
		c.redirects = int(n.get("max-redirs", 50))
	}
	c.timeout, c.connectTimeout = n.seconds("m"), n.seconds("connect-timeout")
	c.retries, c.delay = int(n.get("retry", 0)), n.seconds("retry-delay")
	if err := cmp.Or(n.err, c.compose()); err != nil {
		return err
	}
	outputs := slices.DeleteFunc(slices.Clone(c.Flags), func(f utility.Flag) bool { return !f.Is("o", "O") })
	for i, address := range addresses {
		output := "-"
		if i < len(outputs) {
			output = cmp.Or(outputs[i].Value, remoteName(address))
		}
		if err := c.transfer(address, output); err != nil {
			return err
		}
	}
	return nil
}

func (c *curl) transfer(address, output string) error {
	if c.query != "" && strings.Contains(address, "?") {
		address += "&" + c.query
	} else if c.query != "" {
		address += "?" + c.query
	}
	start, err := c.Host.Now()
	c.facts = map[string]string{"http_code": "000", "url_effective": address, "size_download": "0", "num_redirects": "0", "content_type": "", "redirect_url": ""}
	for attempt := 0; err == nil; attempt++ {
		mayRetry, retries := attempt < c.retries, false
		err = c.send(c.Call, address, func(response *http.Response) error {
			if retries = mayRetry && slices.Contains([]int{408, 429, 500, 502, 503, 504}, response.StatusCode); retries {
				return nil
			}
			return c.receive(response, output)
		})
		if !retries && (!mayRetry || !errors.Is(err, context.DeadlineExceeded)) {
			break
		}
		err = c.Host.Sleep(cmp.Or(c.delay, time.Second<<min(attempt, 9)))
	}
	if utility.Ends(err) {
		return err
	}
	failure := classify(err)
	if failure.number == badCertificate && c.Has("k") {
		failure.text += " (ish checks certificates even with -k)"
	}
	if c.Status = failure.number; err != nil && (!c.Has("s") || c.Has("S")) {
		c.Warn("(%d) %s", failure.number, failure.text)
	}
	end, err := c.Host.Now()
	c.facts["time_total"] = fmt.Sprintf("%.6f", end.Sub(start).Seconds())
	c.facts["exitcode"], c.facts["response_code"] = strconv.Itoa(c.Status), c.facts["http_code"]
	c.writeOut()
	return err
}

func classify(err error) curlFailure {
	if failure, ok := errors.AsType[curlFailure](err); ok || err == nil {
		return failure
	}
	switch text := err.Error(); {
	case errors.Is(err, context.DeadlineExceeded):
		return curlFailure{28, "Operation timed out"}
	case errors.Is(err, errMalformed):
		return curlFailure{3, text}
	case errors.Is(err, errWrite):
		return curlFailure{23, text}
	case errors.Is(err, io.ErrUnexpectedEOF):
		return curlFailure{18, text}
	case strings.Contains(text, "no host is called"):
		return curlFailure{6, text}
	case strings.Contains(text, "is not an http or https URL"):
		return curlFailure{1, text}
	case strings.Contains(text, "certificate"):
		return curlFailure{badCertificate, text}
	default:
		return curlFailure{7, text}
	}
}

func (c *curl) receive(response *http.Response, output string) (err error) {
	head, hops := "", -1
	for r := response; r != nil; r = r.Request.Response {
		head, hops = strings.Join(headLines(r), "\r\n")+"\r\n\r\n"+head, hops+1
	}
	if c.Has("v") {
		fmt.Fprint(c.Stderr, dialogue(response))
	}
	c.facts["http_code"], c.facts["num_redirects"] = strconv.Itoa(response.StatusCode), strconv.Itoa(hops)
	c.facts["content_type"], c.facts["url_effective"] = response.Header.Get("Content-Type"), response.Request.URL.String()
	if next, err := response.Location(); err == nil && response.StatusCode/100 == 3 {
		if c.facts["redirect_url"] = next.String(); c.Has("L") {
			return curlFailure{47, fmt.Sprintf("Maximum (%d) redirects followed", c.redirects)}
		}
	}
	if c.Has("D") {
		_, err = save(c.Call, c.Value("D"), strings.NewReader(head))
	}
	var refusal error
	if response.StatusCode >= http.StatusBadRequest && c.Has("f", "fail-with-body") {
		refusal = curlFailure{22, "The requested URL returned error: " + c.facts["http_code"]}
	}
	switch {
	case err != nil, refusal != nil && c.Has("f"):
		return cmp.Or(err, refusal)
	case output == "":
		return curlFailure{23, "Remote file name has no length!"}
	case c.Has("create-dirs"):
		err = c.Host.MkdirAll(path.Dir(output))
	}
	if !c.Has("i", "I") {
		head = ""
	}
	if err == nil {
		var size int64
		size, err = save(c.Call, output, io.MultiReader(strings.NewReader(head), response.Body))
		c.facts["size_download"] = strconv.FormatInt(max(size-int64(len(head)), 0), 10)
	}
	return cmp.Or(err, refusal)
}

// dialogue gives the heads of each request and response that led to a response, as -v shows them.
func dialogue(response *http.Response) (text string) {
	for r := response; r != nil; r = r.Request.Response {
		asked := r.Request
		start := []string{asked.Method + " " + asked.URL.RequestURI() + " " + r.Proto, "Host: " + cmp.Or(asked.Host, asked.URL.Host)}
		text = "> " + strings.Join(append(start, headerLines(asked.Header)...), "\r\n> ") + "\r\n> \r\n" +
			"< " + strings.Join(headLines(r), "\r\n< ") + "\r\n< \r\n" + text
	}
	return text
}

func (c *curl) writeOut() {
	if !c.Has("w") {
		return
	}
	escapes := map[string]string{`\n`: "\n", `\r`: "\r", `\t`: "\t", "%%": "%"}
	c.Printf("%s", regexp.MustCompile(`%\{\w*\}|\\[nrt]|%%`).ReplaceAllStringFunc(c.Value("w"), func(found string) string {
		fact, known := c.facts[strings.Trim(found, "%{}")]
		if !known && escapes[found] == "" {
			c.Warn("unknown --write-out variable: '%s'", strings.Trim(found, "%{}"))
		}
		return fact + escapes[found]
	}))
}
