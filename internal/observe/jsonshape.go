package observe

import (
	"encoding/json"
	"fmt"
	"strings"
)

const (
	shortJSON     = 600 // bytes of a value that is shown whole
	maxShapeDepth = 8
	maxShapeKinds = 8  // of an array's items
	maxShapeKeys  = 60 // of an object
)

// jsonTraits are what tell one kind of item from another: its keys, and any sign of trouble.
var jsonTraits = pattern(`"[^"]*"\s*:|(?i:error|fail|denied|invalid|unhealthy|down\b|timeout)`)

// jsonShape shortens a JSON document in its own spelling: an array keeps the first item of each kind, and
// its length. The document may be cut short, and what follows it is kept.
func jsonShape(text string, depth int) string {
	if len(text) <= shortJSON || text[0] != '[' && text[0] != '{' {
		return text
	}
	if depth == maxShapeDepth {
		return text[:1] + "…"
	}
	isArray := text[0] == '['
	dec := json.NewDecoder(strings.NewReader(text))
	if _, err := dec.Token(); err != nil {
		return text
	}
	var shown []string
	kinds := map[string]bool{}
	count := 0
	for ; dec.More(); count++ {
		key, value, ok := jsonMember(dec, text, isArray)
		if !ok {
			shown = append(shown, key+jsonShape(value, depth+1))
			shape := text[:1] + strings.Join(shown, ",")
			if len(shown) <= count {
				shape += fmt.Sprintf(" … %d+ items", count)
			}
			return shape
		}
		keep := len(shown) < maxShapeKeys
		if isArray {
			kind := strings.Join(jsonTraits().FindAllString(value, -1), "")
			if keep = !kinds[kind] && len(kinds) < maxShapeKinds; keep {
				kinds[kind] = true
			}
		}
		if keep {
			shown = append(shown, key+jsonShape(value, depth+1))
		}
	}
	if len(shown) < count {
		shown = append(shown, fmt.Sprintf("… %d items in all", count))
	}
	return text[:1] + strings.Join(shown, ",") + text[dec.InputOffset():]
}

// jsonMember reads the next member of the array or object in text. If it is malformed, value is all the rest.
func jsonMember(dec *json.Decoder, text string, isArray bool) (key, value string, ok bool) {
	rest := func() string { return strings.TrimLeft(text[dec.InputOffset():], ",: \t") }
	member := rest()
	if !isArray {
		if _, err := dec.Token(); err != nil {
			return "", member, false
		}
	}
	value = rest()
	key = member[:len(member)-len(value)]
	var raw json.RawMessage
	if err := dec.Decode(&raw); err != nil {
		return key, value, false
	}
	return key, string(raw), true
}
