package baseline_test

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/rulesheet/rulesheet/internal/base/baseline"
	"github.com/rulesheet/rulesheet/internal/testkit/testenv"
	"github.com/rulesheet/rulesheet/schema/diag"
)

// The faults of testdata/version1.json.
var (
	total = diag.Diagnostic{Code: diag.PoolTotal, Table: "drops", Column: "weight", Subject: "gold_box", Value: "105"}
	ref   = diag.Diagnostic{Code: diag.Ref, Table: "drops", Column: "item", Subject: "gold_box", Value: "<剑>"}
	korea = diag.Diagnostic{Code: diag.Ref, Table: "drops", Column: "item", Subject: "wood_box", Value: "9", Edition: "korea"}
	memo  = diag.Diagnostic{
		Code: diag.UnknownColumn, Table: "items", Column: "memo", Place: diag.Place{File: "design.xlsx", Sheet: "Items"},
	}
	known = []diag.Diagnostic{memo, ref, korea, total, ref}
)

func parse(t *testing.T, text string) *baseline.Baseline {
	t.Helper()
	b, err := baseline.Parse([]byte(text))
	if err != nil {
		t.Fatal(err)
	}
	return b
}

func TestVersion1(t *testing.T) {
	text := testenv.Read(t, "testdata/version1.json")
	if got := string(baseline.New(known).Encode()); got != text {
		t.Errorf("encoded as\n%s", got)
	}
	for _, saved := range []string{text, "\ufeff" + strings.ReplaceAll(text, "\n", "\r\n")} {
		if fresh, excused, stale := parse(t, saved).Apply(known); len(fresh)+len(stale) > 0 || len(excused) != len(known) {
			t.Errorf("new: %v; stale: %v", fresh, stale)
		}
	}
}

func TestWhatIsNew(t *testing.T) {
	changed := func(d diag.Diagnostic, change func(*diag.Diagnostic)) diag.Diagnostic { change(&d); return d }
	for name, test := range map[string]struct {
		list  []diag.Diagnostic
		fresh int
	}{
		"a moved row": {[]diag.Diagnostic{changed(total, func(d *diag.Diagnostic) {
			d.Row, d.File, d.Message = 90, "b.csv", "reworded"
		})}, 0},
		"another sum":               {[]diag.Diagnostic{changed(total, func(d *diag.Diagnostic) { d.Value = "500" })}, 1},
		"another group":             {[]diag.Diagnostic{changed(total, func(d *diag.Diagnostic) { d.Subject = "wood_box" })}, 1},
		"one more of the same":      {[]diag.Diagnostic{ref, ref, ref}, 1},
		"another sheet's column":    {[]diag.Diagnostic{changed(memo, func(d *diag.Diagnostic) { d.Sheet = "More" })}, 1},
		"spread to the plain build": {[]diag.Diagnostic{changed(korea, func(d *diag.Diagnostic) { d.Edition = "" })}, 1},
	} {
		if fresh, _, _ := baseline.New(known).Apply(test.list); len(fresh) != test.fresh {
			t.Errorf("%s: %d are new, want %d", name, len(fresh), test.fresh)
		}
	}
}

func TestStaleEntriesAreOfTheBuildsChecked(t *testing.T) {
	b := baseline.New(known)
	for _, test := range []struct {
		b    *baseline.Baseline
		want []string
	}{
		{b, []string{`ref in drops.item at "gold_box": "<剑>"`, `ref in drops.item at "wood_box": "9", edition korea`}},
		{b.Only(""), []string{`ref in drops.item at "gold_box": "<剑>"`}},
		{b.Only("korea"), []string{`ref in drops.item at "wood_box": "9", edition korea`}},
	} {
		_, _, stale := test.b.Apply([]diag.Diagnostic{memo, total, ref})
		var got []string
		for _, entry := range stale {
			got = append(got, entry.String())
		}
		if !slices.Equal(got, test.want) {
			t.Errorf("stale: %q, want %q", got, test.want)
		}
	}
}

func TestAwkwardValuesSurviveTheFile(t *testing.T) {
	long := strings.Repeat("剑", 500)
	for _, values := range [][2]string{{long + "a", long + "b"}, {"\xff", "\xfe"}, {"a\nb", "a\n\"b"}} {
		one, other := ref, ref
		one.Value, other.Value = values[0], values[1]
		text := string(baseline.New([]diag.Diagnostic{one}).Encode())
		if b := parse(t, text); !b.Has(&one) || b.Has(&other) || len(text) > 500 {
			t.Errorf("%q is stored as %s", values[0], text)
		}
	}
}

func TestBadFiles(t *testing.T) {
	good := testenv.Read(t, "testdata/version1.json")
	for _, test := range []struct {
		text, want string
		replaced   bool
	}{
		{"", "not a rulesheet baseline", true},
		{"id,name\n", "not a rulesheet baseline", false},
		{`{"version": 1, "entries": []}`, "not a rulesheet baseline", false},
		{strings.Replace(good, `"version": 1`, `"version": 2`, 1), "upgrade rulesheet", false},
		{strings.Replace(good, "[\n", "[\n<<<<<<< HEAD\n", 1), "damaged (line 5", true},
		{strings.Replace(good, `"count":2`, `"count":0`, 1), "entry 2 needs", true},
		{strings.Replace(good, `"value"`, `"valeu"`, 1), "valeu", true},
	} {
		if _, err := baseline.Parse([]byte(test.text)); err == nil || !strings.Contains(err.Error(), test.want) {
			t.Errorf("%q: got %v, want %q", test.text, err, test.want)
		}
		path := filepath.Join(t.TempDir(), "baseline.json")
		testenv.Write(t, path, test.text)
		err := baseline.New(known).Write(path)
		after := testenv.Read(t, path)
		if test.replaced != (err == nil) || after != map[bool]string{true: good, false: test.text}[test.replaced] {
			t.Errorf("writing over %q: %v, and it holds %q", test.text, err, after)
		}
	}
}
