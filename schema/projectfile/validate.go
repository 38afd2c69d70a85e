package projectfile

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/santhosh-tekuri/jsonschema/v5"

	"github.com/rulesheet/rulesheet/internal/words"
	"github.com/rulesheet/rulesheet/internal/yamltree"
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

func (l *loader) explain(f fault) {
	switch {
	case f.node.Bad:
	case f.keyword == "additionalProperties":
		l.unknownSettings(f)
	case f.keyword == "required":
		for _, key := range f.shape.Required {
			if f.node.Lacks(key) {
				l.fail(f.line, "%s has no %s.", f.label, code(key)).hint("Add it. %s", f.shape.Settings[key].Description)
			}
		}
	default:
		l.wrongValue(f)
		f.node.Bad = true
	}
}

func (l *loader) wrongValue(f fault) {
	switch n := f.node; {
	case n.IsEmpty():
		l.fail(f.line, "%s has no value.", f.label).hint("%s (A value that starts with # needs quotes, or it is a comment.)", f.about)
	case f.keyword == "minItems" && len(n.Items) == 0, f.keyword == "minProperties", f.keyword == "minLength":
		l.fail(f.line, "%s is empty.", f.label).hint("%s", f.about)
	case f.keyword == "minItems", f.keyword == "maxItems":
		l.fail(f.line, "%s has too %s entries.", f.label, map[bool]string{true: "few", false: "many"}[f.keyword == "minItems"]).hint("%s", f.about)
	case f.keyword == "enum":
		var choices, quoted []string
		for _, c := range f.shape.Choices {
			choices, quoted = append(choices, fmt.Sprint(c)), append(quoted, words.Quote(fmt.Sprint(c)))
		}
		l.fail(f.line, "%s must be %s, not %s.", f.label, words.Or(quoted), n.Describe()).hint("%s%s", words.DidYouMean(n.Text, choices), f.about)
	case f.keyword == "type":
		l.fail(f.line, "%s must be %s, not %s.", f.label, yamltree.DescribeTypes(f.shape.Types), n.Describe()).hint("%s", f.about)
	default:
		l.fail(f.line, "%s must be from %d to %s, not %s.", f.label, f.shape.Minimum,
			words.Grouped(strconv.FormatInt(f.shape.Maximum, 10)), n.Text).hint("%s", f.about)
	}
}

func (l *loader) unknownSettings(f fault) {
	known := slices.Sorted(maps.Keys(f.shape.Settings))
	for _, entry := range f.node.Entries {
		if f.shape.Settings[entry.Key] != nil {
			continue
		}
		hint := unknownHint(entry.Key, known, f.shape)
		l.fail(entry.Line, "%s has no setting %s.", f.label, code(entry.Key)).hint("%s", hint)
		f.node.Damaged, entry.Value.Bad = true, true
	}
}

// otherNames holds what other tools call a setting.
var otherNames = map[string]string{
	"min": "minimum", "max": "maximum", "regex": "pattern", "separator": "sep", "header": "from", "primaryKey": "key",
	"file": "source", "sheet": "source", "fields": "columns", "indexes": "index", "asserts": "assert", "description": "doc", "comment": "doc",
}

func unknownHint(key string, known []string, s *shape) string {
	if before, _, found := strings.Cut(key, ":"); found && s.Settings[before] != nil {
		return "Put a space after the colon."
	}
	if ours := otherNames[key]; s.Settings[ours] != nil {
		return fmt.Sprintf("Did you mean %s?", words.Quote(ours))
	}
	table := fileShape().Settings["tables"].Others
	isColumn := s.Settings["type"] != nil
	switch {
	case isColumn && (key == "optional" || key == "nullable"):
		return "End the type with ? to let a blank be null."
	case isColumn && table.Settings["columns"].Others.Settings[key] != nil:
		return "It is a setting of a table's column, not of a struct's field."
	case table.Settings[key] != nil:
		return "It is a setting of a table: check its indentation."
	case fileShape().Settings[key] != nil:
		return "It belongs at the top of the file: check its indentation."
	}
	if nearest := words.DidYouMean(key, known); nearest != "" {
		return nearest
	}
	if isColumn {
		return "A column takes its own settings and JSON Schema's keywords; `rulesheet schema` prints them all. Inside {…}, text with a comma needs quotes."
	}
	return "The settings here are " + strings.Join(known, ", ") + "."
}
