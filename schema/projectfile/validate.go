package projectfile

import (
	"encoding/json"
	"errors"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/santhosh-tekuri/jsonschema/v5"

	"github.com/rulesheet/rulesheet/internal/base/message"
)

var validator = sync.OnceValue(func() *jsonschema.Schema {
	data, _ := json.Marshal(fileShape())
	// The schema refers to nothing, so nothing is ever loaded.
	return jsonschema.MustCompileString("rulesheet:///project", string(data))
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
	found := locate(root, failure)
	// Missing settings come last, as a misspelt one explains them.
	slices.SortStableFunc(found, func(a, b violation) int { return strings.Compare(a.order(), b.order()) })
	for _, v := range found {
		l.explain(v)
	}
}

// withoutRepeats returns a file that is valid if and only if this one is. It has
// each way of declaring a column once, which saves a tenth of a check of 200 tables.
func withoutRepeats(root *node) *node {
	seen := map[string]bool{}
	return replacing(root, "tables", func(tables node) node {
		tables.Entries = slices.Clone(tables.Entries)
		for i, table := range tables.Entries {
			tables.Entries[i].Value = replacing(table.Value, "columns", func(columns node) node {
				all := columns.Entries
				columns.Entries = nil
				for at, column := range all {
					// The first stays, since a table with none is not valid.
					if form := string(column.Value.AppendForm(nil)); at == 0 || !seen[form] {
						seen[form] = true
						columns.Entries = append(columns.Entries, column)
					}
				}
				return columns
			})
		}
		return tables
	})
}

// replacing returns a copy of a map in which one key's value is changed.
func replacing(n *node, key string, change func(node) node) *node {
	copied := *n
	copied.Entries = slices.Clone(n.Entries)
	if entry := copied.Entry(key); entry != nil {
		entry.Value = new(change(*entry.Value))
	}
	return &copied
}

// violation is a value, and the keyword of its shape that it breaks.
type violation struct {
	node    *node
	label   message.Text
	line    int
	shape   *shape
	keyword string
	// about is the nearest description of the value.
	about message.Text
}

func (v violation) order() string {
	if v.keyword == "required" {
		return "~"
	}
	return v.keyword
}

// locate finds the value and the shape of each of an error's root causes.
func locate(root *node, e *jsonschema.ValidationError) (found []violation) {
	for _, cause := range e.Causes {
		found = append(found, locate(root, cause)...)
	}
	if found != nil {
		return found
	}
	setting := message.New("the project file")
	v := violation{node: root, label: setting, line: root.Line, shape: fileShape(), about: fileShape().about}
	for _, step := range pointerSteps(e.InstanceLocation) {
		if entry := v.node.Entry(step); entry != nil {
			setting = message.Verbatim(code(step))
			v.node, v.label, v.line = entry.Value, setting, entry.Line
		} else if at, err := strconv.Atoi(step); err == nil && at < len(v.node.Items) {
			item := v.node.Items[at]
			v.node, v.label, v.line = item, message.New("an entry of {setting}", setting), item.Line
		}
	}
	steps := pointerSteps(e.KeywordLocation)
	for ; len(steps) > 1; steps = steps[1:] {
		s := v.shape
		v.shape = settings{"additionalProperties": s.Others, "items": s.Items, "then": s.Then, "else": s.Else}[steps[0]]
		if steps[0] == "properties" {
			steps = steps[1:]
			v.shape = s.Settings[steps[0]]
		}
		if !v.shape.about.IsZero() {
			v.about = v.shape.about
		}
	}
	v.keyword = strings.Join(steps, "")
	return []violation{v}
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
