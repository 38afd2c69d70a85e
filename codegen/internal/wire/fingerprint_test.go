package wire

import (
	"strings"
	"testing"

	"github.com/rulesheet/rulesheet/codegen/internal/ir"
	"github.com/rulesheet/rulesheet/internal/testkit/testenv"
	"github.com/rulesheet/rulesheet/schema"
	"github.com/rulesheet/rulesheet/schema/project"
)

// Stored snapshots hold the hash of this text. Add tables for what is new, and change no line.
func TestFingerprintText(t *testing.T) {
	dir := testenv.Folder(t, testenv.Read(t, "testdata/fingerprint.txtar"))
	loaded, err := project.Load(dir, project.Options{})
	if err != nil {
		t.Fatal(err)
	}
	p := ir.New(loaded.Build)
	d := describe(p)
	if want := testenv.Read(t, dir+"/want"); d.err != nil || string(d.text) != want {
		t.Errorf("got %v and\n%s\nwant\n%s", d.err, d.text, want)
	}

	pinned := map[string]bool{}
	for _, table := range p.Tables {
		for _, f := range table.Fields {
			pinned[string(f.Type.Kind)] = true
		}
		for _, m := range table.Meanings {
			pinned[m.Name] = true
		}
	}
	for _, name := range append(schema.KindNames(), schema.MeaningNames()...) {
		if !pinned[name] {
			t.Errorf("testdata/fingerprint.txtar has no %s", name)
		}
	}
}

func TestWhatIsUnknownIsRefused(t *testing.T) {
	colour := &ir.Type{Kind: ir.KindList, Elem: &ir.Type{Kind: "colour"}}
	for name, table := range map[string]*ir.Table{
		"colour":  {Record: ir.Record{Fields: []*ir.Field{{Name: "x", Type: colour}}}},
		"auction": {Meanings: []*ir.Meaning{{Name: "auction"}}},
	} {
		if _, err := Encode(&ir.Program{Tables: []*ir.Table{table}}, nil); err == nil || !strings.Contains(err.Error(), name) {
			t.Errorf("%s: got %v", name, err)
		}
	}
}
