package observe

import "strings"

// npm reads npm's own lines. What a script prints is left to the other parsers.
type npm struct {
	diagnostic
	banner bool // the line before named a script, so this one is its command
	usage  bool // the rest of the error is the command's manual
}

var (
	npmLine   = pattern(`^npm (error|ERR!|warn|WARN|http|timing|verb(?:ose)?|sill(?:y)?|info)(?: (.*))?$`)
	npmBanner = pattern(`^> \S+@\d\S* \S+$`)
	npmAdvice = pattern(`^\s*(?:$|\^+$|A complete log of this run|For a full report see|\S*[/\\]_logs[/\\]|at (?:.* \()?node:|(?:gyp|node-pre-gyp) (?:info|http|verb) )`)
	npmDetail = pattern(`^(?: |node_modules/|While resolving: |Found: |Could not resolve |Conflicting peer |peer(?:Optional)? |EBADENGINE (?: |}))`)
)

func (p *npm) line(r *Report, text string) bool {
	command := p.banner && strings.HasPrefix(text, "> ")
	if p.banner = npmBanner().MatchString(text); p.banner || command {
		r.recognise("npm")
		return true
	}
	m := npmLine().FindStringSubmatch(text)
	if m == nil {
		p.end(r)
		p.usage = false
		return false
	}
	level, message := m[1], m[2]
	warning := strings.EqualFold(level, "warn")
	code, coded := strings.CutPrefix(message, "code ")
	switch {
	case !warning && level != "error" && level != "ERR!":
		r.omit("progress")
	case message == "Options:" && p.open != nil && p.open.Name == "EUSAGE", p.usage && !coded:
		p.usage = true
		r.omit("usage")
	case npmAdvice().MatchString(message):
	case warning && (p.open == nil || !p.open.Warning || !npmDetail().MatchString(message)):
		p.begin(r, "npm", text, Failure{Message: message, Warning: true})
	case !warning && coded:
		p.usage = false
		p.begin(r, "npm", text, Failure{Name: code})
	case !warning && (p.open == nil || p.open.Warning):
		p.begin(r, "npm", text, Failure{Message: message})
	default:
		if p.open.Message == "" {
			p.open.Message = message
		}
		p.detail(message)
	}
	return true
}
