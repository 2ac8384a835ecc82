package shell

import (
	"path"
	"strings"
)

// ModifyPath applies one of the modifiers a, A, c, e, h, P, r and t. The count is the digits after h or t, or 0.
func (p *Proc) ModifyPath(name string, letter byte, count int) string {
	dot := strings.LastIndexAny(name, "./")
	if dot < 0 || name[dot] == '/' {
		dot = len(name)
	}
	switch {
	case letter == 'h':
		return head(name, count)
	case letter == 't':
		return tail(name, max(count, 1))
	case letter == 'r':
		return name[:dot]
	case letter == 'e':
		return strings.TrimPrefix(name[dot:], ".")
	case name == "":
		return ""
	case letter == 'a':
		return path.Clean(p.Abs(name))
	case letter == 'A':
		return p.realPath(path.Clean(p.Abs(name)))
	case letter == 'P':
		return p.realPath(p.Abs(name))
	}
	if program, isSet, _ := p.specialElement("commands", name); isSet {
		return program
	}
	return name
}

func head(name string, count int) string {
	trimmed := strings.TrimRight(name, "/")
	for end := 0; count > 0; end++ {
		if end >= len(trimmed) {
			return name
		}
		if name[end] == '/' && (end == 0 || name[end-1] != '/') {
			if count--; count == 0 {
				return name[:max(end, 1)]
			}
		}
	}
	switch folder := strings.TrimRight(trimmed[:strings.LastIndexByte(trimmed, '/')+1], "/"); {
	case folder != "":
		return folder
	case strings.HasPrefix(name, "//") && trimmed != "" && name[2] != '/':
		return "//"
	case strings.HasPrefix(name, "/"):
		return "/"
	}
	return "."
}

func tail(name string, count int) string {
	name = strings.TrimRight(name, "/")
	for start := len(name) - 1; start > 0; start-- {
		if name[start-1] == '/' && name[start] != '/' {
			if count--; count == 0 {
				return name[start:]
			}
		}
	}
	return name
}

// realPath follows the links in as much of an absolute path as exists.
func (p *Proc) realPath(name string) string {
	for end := len(name); end > 0; end = strings.LastIndexByte(name[:end], '/') {
		if resolved, err := p.Host.RealPath(name[:end]); err == nil {
			return path.Join(resolved, name[end:])
		}
	}
	return path.Clean(name)
}

// modifyPath applies the modifiers among a pattern's qualifiers.
func (p *Proc) modifyPath(name, modifiers string) (string, error) {
	params := p.Params
	defer func() { p.Params = params }()
	p.Params = []string{name}
	return p.Expand("${1"+strings.NewReplacer("$", `\$`, "`", "\\`").Replace(modifiers)+"}", AsWord)
}
