package projectfile

import (
	"bytes"
	"encoding/json"
	"errors"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/santhosh-tekuri/jsonschema/v5"
)

var validator = sync.OnceValue(func() *jsonschema.Schema {
	const name = "rulesheet:///project"
	data, _ := json.Marshal(fileShape())
	compiler := jsonschema.NewCompiler()
	// The schema refers to nothing, so nothing is ever loaded.
	_ = compiler.AddResource(name, bytes.NewReader(data))
	return compiler.MustCompile(name)
})

// validate reports whatever breaks the file's schema, and marks it in the tree
// so that the rest can still be read.
func (l *loader) validate(root *node) {
	if validator().Validate(withoutRepeats(root).JSON()) == nil {
		return
	}
	failure, failed := errors.AsType[*jsonschema.ValidationError](validator().Validate(root.JSON()))
	if !failed {
		return
	}
	var faults []fault
	var collect func(*jsonschema.ValidationError)
	collect = func(e *jsonschema.ValidationError) {
		if len(e.Causes) == 0 {
			faults = append(faults, locate(root, e))
		}
		for _, cause := range e.Causes {
			collect(cause)
		}
	}
	collect(failure)
	// Missing settings come last, as a misspelt one explains them.
	slices.SortStableFunc(faults, func(a, b fault) int { return strings.Compare(a.order(), b.order()) })
	for _, f := range faults {
		l.explain(f)
	}
}

// fault is a value, and the keyword of its shape that it breaks.
type fault struct {
	node    *node
	label   string
	line    int
	shape   *shape
	keyword string
	// about is the nearest description of the value.
	about string
}

func (f fault) order() string {
	if f.keyword == "required" {
		return "~"
	}
	return f.keyword
}

func locate(root *node, e *jsonschema.ValidationError) fault {
	f := fault{node: root, label: "The project file", line: root.Line, shape: fileShape()}
	for _, step := range pointerSteps(e.InstanceLocation) {
		if entry := f.node.Entry(step); entry != nil {
			f.node, f.label, f.line = entry.Value, code(step), entry.Line
		} else if at, err := strconv.Atoi(step); err == nil && at < len(f.node.Items) {
			f.node, f.line = f.node.Items[at], f.node.Items[at].Line
			f.label = "An entry of " + strings.TrimPrefix(f.label, "An entry of ")
		}
	}
	steps := pointerSteps(e.KeywordLocation)
	for f.about = f.shape.Description; len(steps) > 1; steps = steps[1:] {
		next := settings{"additionalProperties": f.shape.Others, "items": f.shape.Items, "then": f.shape.Then, "else": f.shape.Else}[steps[0]]
		if steps[0] == "properties" {
			steps = steps[1:]
			next = f.shape.Settings[steps[0]]
		}
		if f.shape = next; next.Description != "" {
			f.about = next.Description
		}
	}
	f.keyword = strings.Join(steps, "")
	return f
}

func pointerSteps(pointer string) []string {
	steps := strings.Split(pointer, "/")[1:]
	for i, step := range steps {
		if plain, err := url.PathUnescape(step); err == nil {
			step = plain
		}
		steps[i] = strings.ReplaceAll(strings.ReplaceAll(step, "~1", "/"), "~0", "~")
	}
	return steps
}
