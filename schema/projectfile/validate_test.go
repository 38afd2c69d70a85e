package projectfile

import (
	"errors"
	"os"
	"path"
	"slices"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v5"
	"pgregory.net/rapid"

	"github.com/rulesheet/rulesheet/internal/base/lists"
	"github.com/rulesheet/rulesheet/internal/base/yamltree"
	"github.com/rulesheet/rulesheet/internal/testkit/testenv"
)

const oddValues = `[~, "", x, "1", 0, 1, 1.0, 2, 1.5, -1, 1e30, true, "true", once, error, [], [""], [x], [x, y], [x, y, z], [[]],
  {}, {x: y}, {type: int}, {doc: x, values: [y]}, {doc: x, fields: {}}, {doc: [], values: [y]}, {doc: x, values: [y], z: 1}]`

// Editors validate with the published schema, so they must find just what a check does.
func TestViolationsAreThoseOfThePublishedSchema(t *testing.T) {
	published := jsonschema.MustCompileString("rulesheet:///project", string(Schema()))
	data, err := os.ReadFile("testdata/version1/rulesheet.yaml")
	testenv.Check(t, err)
	root, _ := yamltree.Parse(data)
	odd, _ := yamltree.Parse([]byte(oddValues))
	values := descendants(root)
	testenv.Seeded(t, 500)
	rapid.Check(t, func(t *rapid.T) {
		value := rapid.SampledFrom(values).Draw(t, "value")
		before := *value
		defer func() { *value = before }()
		if len(value.Entries) > 0 && rapid.Bool().Draw(t, "drop") {
			at := rapid.IntRange(0, len(value.Entries)-1).Draw(t, "entry")
			value.Entries = slices.Delete(slices.Clone(value.Entries), at, at+1)
		} else {
			*value = *rapid.SampledFrom(odd.Items).Draw(t, "replacement")
		}
		var want []string
		if failure, failed := errors.AsType[*jsonschema.ValidationError](published.Validate(root.JSON())); failed {
			want = brokenKeywords(failure)
		}
		got := lists.Map(violations(root), func(v violation) string { return v.keyword })
		slices.Sort(got)
		slices.Sort(want)
		if !slices.Equal(got, want) {
			t.Fatalf("line %d as %v breaks %v, want %v", before.Line, value.JSON(), got, want)
		}
	})
}

func descendants(n *node) []*node {
	all := []*node{n}
	for _, item := range n.Items {
		all = append(all, descendants(item)...)
	}
	for _, entry := range n.Entries {
		all = append(all, descendants(entry.Value)...)
	}
	return all
}

func brokenKeywords(e *jsonschema.ValidationError) []string {
	if len(e.Causes) == 0 {
		return []string{path.Base(e.KeywordLocation)}
	}
	return slices.Concat(lists.Map(e.Causes, brokenKeywords)...)
}
