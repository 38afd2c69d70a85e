package csharp

import (
	"strings"
	"testing"

	"github.com/rulesheet/rulesheet/codegen/internal/ir"
	"github.com/rulesheet/rulesheet/schema"
)

func TestEveryTypeAndMeaningHasAForm(t *testing.T) {
	for _, name := range schema.KindNames() {
		if _, known := scalars[ir.Kind(name)]; !known {
			t.Errorf("scalars lacks %s", name)
		}
	}
	for _, name := range schema.MeaningNames() {
		if meanings[name] == nil {
			t.Errorf("meanings lacks %s", name)
		}
	}
}

func TestWhatIsUnknownIsRefused(t *testing.T) {
	colour := &ir.Type{Kind: ir.KindList, Elem: &ir.Type{Kind: "colour"}}
	for name, table := range map[string]*ir.Table{
		"colour":  {Record: ir.Record{Fields: []*ir.Field{{Name: "x", Type: colour}}}},
		"auction": {Meanings: []*ir.Meaning{{Name: "auction"}}},
	} {
		if _, err := newModel(&ir.Program{Tables: []*ir.Table{table}}, "A"); err == nil || !strings.Contains(err.Error(), name) {
			t.Errorf("%s: got %v", name, err)
		}
	}
}
