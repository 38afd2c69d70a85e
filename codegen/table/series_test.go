package table_test

import (
	"cmp"
	"testing"

	"github.com/rulesheet/rulesheet/codegen/table"
)

type step struct {
	number, value int64
	back          table.Optional[int64]
}

func number(s *step) int64 { return s.number }

func TestBrokenLaddersAreRefused(t *testing.T) {
	for name, rows := range map[string][]step{
		"repeated": {{number: 1}, {number: 1}},
		"falling":  {{number: 2, value: 1}, {number: 1, value: 2}},
	} {
		value := func(s *step) int64 { return s.value }
		if _, err := table.NewLadders(rows, table.Ungrouped[step], number, value, cmp.Compare[int64]); err == nil {
			t.Errorf("a %s step was accepted", name)
		}
	}
}

func TestChainsMustEnd(t *testing.T) {
	one, two := table.Some[int64](1), table.Some[int64](2)
	for name, test := range map[string]struct {
		rows  []step
		sound bool
	}{
		"retries":              {[]step{{1, 1, one}}, true},
		"a trap never reached": {[]step{{number: 1}, {2, 0, two}}, true},
		"a trap":               {[]step{{1, 1, one}, {2, 0, one}}, false},
		"no such step":         {[]step{{1, 1, two}}, false},
	} {
		halves := func(s *step) table.Chance { return table.NewChance(s.value, 2) }
		back := func(s *step) table.Optional[int64] { return s.back }
		_, err := table.NewChains(test.rows, table.Ungrouped[step], number, halves, back)
		if (err == nil) != test.sound {
			t.Errorf("%s: got %v", name, err)
		}
	}
}

func TestBandsWithGapsAndOverlaps(t *testing.T) {
	bands := func(ends ...[2]int64) (table.Bands[int64, [2]int64], error) {
		all, err := table.NewBands(ends, table.Ungrouped[[2]int64], func(r *[2]int64) table.Range[int64] {
			return table.Range[int64]{From: table.Some(r[0]), To: table.Some(r[1])}
		}, cmp.Compare[int64])
		return all[table.Whole{}], err
	}
	gapped, err := bands([2]int64{7, 7}, [2]int64{1, 5})
	if err != nil {
		t.Fatal(err)
	}
	for value, want := range []bool{1: true, 2: true, 3: true, 4: true, 5: true, 7: true, 8: false} {
		if _, ok := gapped.At(int64(value)); ok != want {
			t.Errorf("At(%d) gives %v", value, ok)
		}
	}
	if _, err := bands([2]int64{5, 9}, [2]int64{1, 5}); err == nil {
		t.Error("an overlap was accepted")
	}
	if _, err := bands([2]int64{5, 4}); err == nil {
		t.Error("an inverted band was accepted")
	}
}
