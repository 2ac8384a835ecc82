package observe

import (
	"path"
	"strings"
)

// maxBody is how much of a JSON body is read for its shape.
const maxBody = 1 << 20

// curl reads curl's errors, its trace, and the responses that it prints. A body that is not JSON is left
// to the generic pass.
type curl struct {
	diagnostic
	live    bool
	verbose bool
	headers bool // a response's headers are being read
	refused bool // its status is an error, so its body is the message
	started bool // its body has begun
	inJSON  bool
	json    strings.Builder
}

var (
	curlMeter   = pattern(`^(?:  % Total +% Received .*| +Dload +Upload .*|(?: *[\d.]+[kMGT]? +){8}(?:[\d:-]{7,8} +){3}[\d.]+[kMGT]?)`)
	curlError   = pattern(`^curl: (?:\(\d+\) )?(.*)`)
	curlStatus  = pattern(`^(?:< )?(HTTP/[\d.]+ (\d)\d\d\b.*)`)
	curlHeader  = pattern(`^(?:< )?([\w-]+):.*`)
	curlRoutine = pattern(`^(?i:date|connection|keep-alive|transfer-encoding|vary|accept-ranges|alt-svc|via|nel|report-to|pragma|expires|strict-transport-security|content-security-policy|(?:referrer|permissions)-policy|cross-origin-.*|x-(?:frame-options|content-type-options|xss-protection|powered-by))$`)
	curlConnect = pattern(`^\* +(?:Trying \S+\.\.\.|Connected to |Host \S+ was resolved|Could not resolve )`)
	curlTrace   = pattern(`^(?:\* |[<>] |[<>*]$|[{}] \[\d+ bytes data\])`)
	curlTrouble = pattern(`^> [A-Z]+ \S+ HTTP/|^\* .*(?i:fail|error|refused|timed out|unable|could not|problem|expired|not match|reset|denied|alert|empty reply)`)
	curlClosing = pattern(`^\* (?:Connection #\d|Closing connection)`)
)

func (p *curl) line(r *Report, text string) bool {
	if meter := curlMeter().FindString(text); meter != "" {
		// The meter does not end its line, so other text may follow it.
		p.recognise(r)
		r.omit("progress")
		if text = text[len(meter):]; text != "" && !p.read(r, text) {
			r.release(text)
		}
		return true
	}
	if !p.live && len(r.Args) > 0 && strings.TrimSuffix(path.Base(r.Args[0]), ".exe") == "curl" {
		p.recognise(r)
	}
	return p.read(r, text)
}

func (p *curl) recognise(r *Report) {
	p.live = true
	r.recognise("curl")
}

func (p *curl) read(r *Report, text string) bool {
	if m := curlError().FindStringSubmatch(text); m != nil {
		p.live = true
		p.begin(r, "curl", text, Failure{Message: m[1]})
		p.diagnostic.end(r)
		return true
	}
	if m := curlStatus().FindStringSubmatch(text); m != nil && (p.live || r.Lines == 1) {
		p.end(r)
		p.recognise(r)
		p.headers, p.started, p.refused = true, false, m[2] >= "4"
		r.note(m[1])
		return true
	}
	if curlConnect().MatchString(text) {
		p.recognise(r)
		p.verbose, p.started = true, false
	}
	if p.headers && p.header(r, text) {
		return true
	}
	if p.verbose && (!p.started && curlTrace().MatchString(text) || curlClosing().MatchString(text)) {
		if curlTrouble().MatchString(text) {
			r.note(text)
		}
		r.omit("trace")
		return true
	}
	return p.live && p.body(r, text)
}

func (p *curl) header(r *Report, text string) bool {
	m := curlHeader().FindStringSubmatch(text)
	switch {
	case m == nil:
		p.headers = strings.HasPrefix(text, "* ")
		return text == ""
	case curlRoutine().MatchString(m[1]):
		r.omit("headers")
	default:
		r.note(strings.TrimPrefix(text, "< "))
	}
	return true
}

var jsonOpening = pattern(`^(?:[{\[]\s*$|\{\s*"|\[\s*[{\["])`)

// body claims the lines of the JSON document with which a body starts.
func (p *curl) body(r *Report, text string) bool {
	if !p.started && text != "" {
		p.started, p.inJSON = true, jsonOpening().MatchString(text)
	}
	if !p.inJSON {
		return false
	}
	piece := strings.TrimSpace(text)
	if p.json.Len() < maxBody {
		p.json.WriteString(piece)
	}
	if piece != "" && !startsIndented(text) && !strings.ContainsAny(piece[len(piece)-1:], "{[,") {
		p.end(r)
	}
	return true
}

func (p *curl) end(r *Report) {
	if !p.inJSON {
		return
	}
	body, whole := p.json.String(), shortJSON
	if p.refused {
		whole = maxLine
	}
	shape := body
	if len(body) > whole {
		shape = jsonShape(body, 0)
	}
	if shape != body {
		r.omit("items")
	}
	r.note(shape)
	p.inJSON = false
	p.json.Reset()
}
