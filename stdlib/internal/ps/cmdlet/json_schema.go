package cmdlet

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/google/jsonschema-go/jsonschema"

	"github.com/ish-lang/ish/internal/effect"
	"github.com/ish-lang/ish/stdlib/internal/ps"
	"github.com/ish-lang/ish/stdlib/internal/ps/engine"
)

func testJSON() *engine.Cmdlet {
	return &engine.Cmdlet{
		Name: "Test-Json", Effects: effect.ReadLocal,
		Summary: "Reports whether a text is strictly JSON, and fits a schema if one is given.",
		Paths:   map[string]effect.Set{"Path": effect.ReadLocal, "LiteralPath": effect.ReadLocal, "SchemaFile": effect.ReadLocal},
		Params: `Json string 0 required pipe set=Text
			Path string required set=Path
			LiteralPath string required alias=PSPath,LP set=Literal
			Schema string 1
			SchemaFile string`,
		Process: func(c *engine.Call) error {
			schema, err := loadSchema(c)
			if err != nil {
				return err
			}
			judge := func(text string) error {
				problem := checkJSON(c, text, schema)
				if err := c.Report(problem); err != nil {
					return err
				}
				return c.Write(problem == nil)
			}
			if c.Has("Json") {
				return judge(c.String("Json"))
			}
			return eachFileText(c, func(_, text string) error { return judge(text) })
		},
	}
}

func checkJSON(c *engine.Call, text string, schema *jsonschema.Resolved) error {
	const growth = 16 // of a text as it becomes maps and slices
	if err := c.Budget.Reserve(growth * len(text)); err != nil {
		return err
	}
	var document any
	if json.Unmarshal([]byte(text), &document) != nil {
		return ps.Fail("System.Exception", "Cannot parse the JSON.")
	}
	if schema != nil {
		if err := schema.Validate(document); err != nil {
			return ps.Fail("System.Exception", "The JSON is not valid with the schema: %v", err)
		}
	}
	return nil
}

func loadSchema(c *engine.Call) (resolved *jsonschema.Resolved, err error) {
	text := c.String("Schema")
	if c.Has("SchemaFile") {
		if text, err = fullPath(c, c.String("SchemaFile")); err == nil {
			text, err = readText(c, text)
		}
	}
	if text == "" || err != nil {
		return nil, err
	}
	var schema jsonschema.Schema
	check := schemaCheck{done: map[string]bool{}}
	if err = cmp.Or(json.Unmarshal([]byte(text), &schema), json.Unmarshal([]byte(text), &check.root)); err == nil {
		if err = check.all(check.root, true); err != nil {
			return nil, ps.Unsupported("%v", err)
		}
		resolved, err = schema.Resolve(nil)
	}
	if err != nil {
		return nil, ps.Fail("System.Exception", "Cannot parse the JSON schema.")
	}
	return resolved, nil
}

// A schemaCheck refuses references that the validator could follow for ever.
type schemaCheck struct {
	root any
	done map[string]bool // false while a reference is being followed
}

func (s schemaCheck) all(part any, isRoot bool) (err error) {
	switch part := part.(type) {
	case []any:
		for _, item := range part {
			err = cmp.Or(err, s.all(item, false))
		}
	case map[string]any:
		if id, ok := part["$id"].(string); ok && !isRoot {
			return fmt.Errorf("a schema within a schema, %s, is not supported", id)
		}
		err = s.inPlace(part)
		for _, item := range part {
			err = cmp.Or(err, s.all(item, false))
		}
	}
	return err
}

// inPlace follows the keywords that apply another schema to the same value.
func (s schemaCheck) inPlace(part any) (err error) {
	schema, _ := part.(map[string]any)
	for key, item := range schema {
		switch key {
		case "not", "if", "then", "else":
			err = cmp.Or(err, s.inPlace(item))
		case "allOf", "anyOf", "oneOf", "dependentSchemas", "dependencies":
			list, _ := item.([]any)
			named, _ := item.(map[string]any)
			for _, inner := range slices.AppendSeq(list, maps.Values(named)) {
				err = cmp.Or(err, s.inPlace(inner))
			}
		case "$ref", "$dynamicRef":
			if reference, ok := item.(string); ok {
				err = cmp.Or(err, s.follow(reference))
			}
		}
	}
	return err
}

func (s schemaCheck) follow(reference string) error {
	if done, met := s.done[reference]; done {
		return nil
	} else if met {
		return fmt.Errorf("the schema's reference %s leads back to itself", reference)
	}
	steps, target := strings.Split(reference, "/"), s.root
	for _, step := range steps[1:] {
		named, _ := target.(map[string]any)
		list, _ := target.([]any)
		if i, err := strconv.Atoi(step); err == nil && 0 <= i && i < len(list) {
			target = list[i]
		} else {
			target = named[step]
		}
	}
	if steps[0] != "#" || target == nil {
		return fmt.Errorf("the schema's reference %s is not supported: only one like #/$defs/name is", reference)
	}
	s.done[reference] = false
	err := s.inPlace(target)
	s.done[reference] = true
	return err
}
