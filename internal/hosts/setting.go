package hosts

import (
	"bytes"
	"encoding/json"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/tailscale/hujson"

	"github.com/ish-lang/ish/internal/hosts/rules"
)

// A setting is a value in a JSON file. All else in the file keeps its bytes: comments, order and layout.
type setting struct {
	format    rules.Format
	path      []string // of keys
	value     string
	mark      string // if not empty, the path leads to an array, and this text tells ish's element from the others
	versioned bool   // the file must say "version": 1
}

const versionKey = "version"

func (s setting) find(text string) (presence, error) {
	root, err := s.format.Parse(text)
	if err != nil {
		return missing, err
	}
	at, keys := s.reach(&root)
	_, isObject := at.Value.(*hujson.Object)
	list, isArray := at.Value.(*hujson.Array)
	switch reached := strings.Join(s.path[:len(s.path)-len(keys)], "."); {
	case len(keys) > 0 && !isObject:
		return missing, fmt.Errorf("%s is not an object", reached)
	case len(keys) > 0:
		return missing, nil
	case s.mark != "" && !isArray:
		return missing, fmt.Errorf("%s is not an array", reached)
	case s.mark != "":
		i := slices.IndexFunc(list.Elements, s.isMarked)
		if i < 0 {
			return missing, nil
		}
		at = &list.Elements[i]
	}
	var got, want any
	_, _ = rules.Decode(*at, &got), json.Unmarshal([]byte(s.value), &want) // both are known to be valid
	if includes(got, want) {
		return current, nil
	}
	return edited, nil
}

// includes lets a person add to a setting, as with a time-out.
func includes(got, want any) bool {
	switch want := want.(type) {
	case object:
		fields, _ := got.(object)
		for key := range want {
			if !includes(fields[key], want[key]) {
				return false
			}
		}
		return true
	case []any:
		items, _ := got.([]any)
		return !slices.ContainsFunc(want, func(wanted any) bool {
			return !slices.ContainsFunc(items, func(item any) bool { return includes(item, wanted) })
		})
	}
	return got == want
}

func (s setting) isMarked(v hujson.Value) bool {
	v = v.Clone()
	v.Minimize()
	return strings.Contains(v.String(), s.mark)
}

// reach follows the path as far as it leads, and gives the keys that are left.
func (s setting) reach(at *hujson.Value) (*hujson.Value, []string) {
	for i, key := range s.path {
		next := member(at, key)
		if next == nil {
			return at, s.path[i:]
		}
		at = next
	}
	return at, nil
}

// member gives the last with that key, which is the one that counts, or nil.
func member(v *hujson.Value, key string) *hujson.Value {
	if o, ok := v.Value.(*hujson.Object); ok {
		for i, m := range slices.Backward(o.Members) {
			if m.Name.Value.(hujson.Literal).String() == key {
				return &o.Members[i].Value
			}
		}
	}
	return nil
}

func (s setting) add(text string) string {
	if strings.TrimSpace(text) == "" {
		text = "{}\n"
	}
	root, _ := s.format.Parse(text)
	if s.versioned && member(&root, versionKey) == nil {
		text = insert(text, &root, versionKey, "1")
		root, _ = s.format.Parse(text)
	}
	at, keys := s.reach(&root)
	if len(keys) == 0 {
		return insert(text, at, "", s.value)
	}
	value := s.value
	if s.mark != "" {
		value = "[" + value + "]"
	}
	for _, key := range slices.Backward(keys[1:]) {
		value = "{" + strconv.Quote(key) + ":" + value + "}"
	}
	return insert(text, at, keys[0], value)
}

// A span is where an element, or a member with its key, stands in the text.
type span struct{ start, end, comma int } // comma is where one follows, if one does

func spans(container *hujson.Value) (all []span) {
	switch c := container.Value.(type) {
	case *hujson.Object:
		for _, m := range c.Members {
			all = append(all, span{m.Name.StartOffset, m.Value.EndOffset, m.Value.EndOffset + len(m.Value.AfterExtra)})
		}
	case *hujson.Array:
		for _, e := range c.Elements {
			all = append(all, span{e.StartOffset, e.EndOffset, e.EndOffset + len(e.AfterExtra)})
		}
	}
	return all
}

const blank = " \t\r\n"

// insert puts a value last in an object or, with no key, an array, laid out as its neighbours are.
func insert(text string, container *hujson.Value, key, value string) string {
	siblings, closing := spans(container), container.EndOffset-1
	head := strings.TrimRight(text[:closing], blank)
	tail, outer := text[len(head):], indentAt(text, container.StartOffset)
	isOneLine := len(siblings) > 0 && !strings.Contains(text[container.StartOffset:closing], "\n")

	var item bytes.Buffer
	if !isOneLine {
		item.WriteString("\n" + outer + indentUnit(text))
	}
	if key != "" {
		item.WriteString(strconv.Quote(key) + ": ")
	}
	if isOneLine {
		item.WriteString(value)
	} else {
		_ = json.Indent(&item, []byte(value), outer+indentUnit(text), indentUnit(text)) // the value is valid
	}
	if len(siblings) == 0 && !strings.Contains(text[len(head):closing], "\n") {
		item.WriteString("\n" + outer)
	}
	if n := len(siblings); n > 0 && text[siblings[n-1].comma] == ',' {
		item.WriteByte(',')
	} else if n > 0 {
		head = head[:siblings[n-1].end] + "," + head[siblings[n-1].end:]
	}
	return head + withLineEndsOf(text, item.String()) + tail
}

func indentAt(text string, offset int) string {
	line := text[strings.LastIndexByte(text[:offset], '\n')+1 : offset]
	return line[:len(line)-len(strings.TrimLeft(line, " \t"))]
}

func indentUnit(text string) string {
	for line := range strings.Lines(text) {
		if rest := strings.TrimLeft(line, " \t"); rest != line && strings.HasPrefix(rest, `"`) {
			return line[:len(line)-len(rest)]
		}
	}
	return "  "
}

func (s setting) remove(text string) string {
	root, _ := s.format.Parse(text)
	at, _ := s.reach(&root)
	if s.mark != "" {
		list := at.Value.(*hujson.Array).Elements
		at = &list[slices.IndexFunc(list, s.isMarked)]
		if hooks := member(at, "hooks"); hooks != nil { // a person may have put hooks of their own beside ish's
			if group, ok := hooks.Value.(*hujson.Array); ok && slices.ContainsFunc(group.Elements, s.isMarked) && len(group.Elements) > 1 {
				at = &group.Elements[slices.IndexFunc(group.Elements, s.isMarked)]
			}
		}
	}
	text = cut(text, &root, at.EndOffset)
	if left := strings.Join(strings.Fields(text), ""); left == "{}" || s.versioned && left == `{"`+versionKey+`":1}` {
		return ""
	}
	return text
}

// cut takes out the value that ends at an offset, and each container that is left with nothing, not even a comment.
func cut(text string, root *hujson.Value, end int) string {
	for container := range root.All() {
		siblings := spans(container)
		i := slices.IndexFunc(siblings, func(s span) bool { return s.end == end })
		if i < 0 {
			continue
		}
		gone := siblings[i]
		head, tail := strings.TrimRight(text[:gone.start], blank), text[gone.end:]
		space := text[len(head):gone.start]
		if text[gone.comma] == ',' {
			tail = text[gone.end:gone.comma] + text[gone.comma+1:]
		} else if i > 0 {
			head = head[:siblings[i-1].comma] + head[siblings[i-1].comma+1:]
		}
		isEmpty := len(head) == container.StartOffset+1 && strings.TrimLeft(tail, blank) == text[container.EndOffset-1:]
		if isEmpty && container != root {
			return cut(text, root, container.EndOffset)
		}
		if lastLine := head[strings.LastIndexByte(head, '\n')+1:]; strings.Contains(lastLine, "//") && !strings.HasPrefix(strings.TrimLeft(tail, " \t\r"), "\n") {
			head += space // it ends that comment
		}
		return head + tail
	}
	return text
}
