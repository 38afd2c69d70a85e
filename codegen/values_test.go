package codegen_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"iter"
	"math"
	"reflect"
	"slices"
	"testing"
	"time"

	"github.com/rulesheet/rulesheet/codegen/internal/golden/sample"
	"github.com/rulesheet/rulesheet/codegen/table"
)

// bothWays runs a test on the tables as Go literals, and as read from a snapshot.
func bothWays(t *testing.T, test func(*testing.T, *sample.Tables)) {
	loaded, err := sample.Load(bytes.NewReader(snapshot(t, load(t, "testdata/sample", ""))))
	if err != nil {
		t.Fatal(err)
	}
	t.Run("embedded", func(t *testing.T) { test(t, sample.Embedded()) })
	t.Run("loaded", func(t *testing.T) { test(t, loaded) })
}

func equal[T any](t *testing.T, got, want T) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got  %+v\nwant %+v", got, want)
	}
}

// found returns nil if there is no row.
func found[R any](row *R, ok bool) *R {
	if ok != (row != nil) {
		panic("the row and ok disagree")
	}
	return row
}

func itemNames(items iter.Seq[*sample.Item]) (names []string) {
	for item := range items {
		names = append(names, item.Name)
	}
	return names
}

func TestRowsHoldWhatTheCellsSay(t *testing.T) {
	bothWays(t, func(t *testing.T, s *sample.Tables) {
		equal(t, *s.Scalars.MustGet("high"), sample.ScalarsRow{
			Code: "high", Big: math.MaxInt64, Small: math.MaxInt32, Natural: math.MaxUint32, Huge: math.MaxUint64,
			Ratio: 123456.789, Mult: table.NewDecimal(1, 1e18), Crit: table.NewChance(1, 3), Flag: true,
			Maybe: table.Some[int64](0), Note: table.Some("say \"hi\" `x` \\n <&>\nsecond line"),
		})
		equal(t, s.Scalars.MustGet("low").Maybe.IsSet(), false)

		day, at := time.Date(2026, 3, 4, 0, 0, 0, 0, time.UTC), time.Date(2026, 3, 4, 5, 6, 7, 5e8, time.FixedZone("", 8*3600))
		equal(t, found(s.Moments.Get(day, at)), &sample.MomentsRow{Day: day, At: at.UTC(), Wait: 90 * time.Minute})
		equal(t, s.Moments.Row(1).At.Unix(), -1)
		equal(t, s.Moments.Row(1).Wait, 1500*time.Millisecond)

		first := s.Compounds.Row(0)
		equal(t, fmt.Sprint(first.Bonus, first.Resists, first.Gear), "map[ice:0.5 fire:2] [fire wind] [1002 1001]")
		equal(t, []bool{first.Resists.Has(sample.ElementWind), first.Resists.Has(sample.ElementIce)}, []bool{true, false})
		equal(t, []sample.CompoundsRowEffect{first.Effect, s.Compounds.Row(1).Effect, s.Compounds.Row(2).Effect},
			[]sample.CompoundsRowEffect{sample.Cost{Item: 1001, Count: 3}, sample.Mend{Share: table.NewChance(1, 4)}, nil})
	})
}

func TestLookups(t *testing.T) {
	bothWays(t, func(t *testing.T, s *sample.Tables) {
		equal(t, found(s.Items.Get(900000001)).Name, "长弓")
		equal(t, found(s.Items.Get(7)), nil)
		equal(t, found(s.Items.GetByName("Épée")).ID, 1002)
		equal(t, itemNames(s.Items.ByRarity(sample.RarityEpic)), []string{"Épée", "长弓"})
		equal(t, itemNames(s.Items.ByUpgrade(1002)), []string{"Sword", "长弓"})
		equal(t, itemNames(s.Items.ByUpgrade(0)), nil)
		equal(t, testing.AllocsPerRun(10, func() {
			s.Items.Get(1001)
			s.Scalars.Get("low")
			for item := range s.Items.ByRarity(sample.RarityEpic) {
				item.UpgradeRow(s)
			}
		}), 0)

		defer func() { equal(t, fmt.Sprint(recover()), "the table items has no row with the key [7]") }()
		s.Items.MustGet(7)
	})
}

func TestFollowingRefs(t *testing.T) {
	bothWays(t, func(t *testing.T, s *sample.Tables) {
		sword, epee := s.Items.MustGet(1001), s.Items.MustGet(1002)
		equal(t, s.Config.FirstItemRow(s), sword)
		equal(t, found(sword.UpgradeRow(s)), epee)
		equal(t, found(epee.UpgradeRow(s)), nil)
		equal(t, s.Config.FirstBoxPool(s) == found(s.Drops.Pool("chest")), true)

		first, last := s.Compounds.Row(0), s.Compounds.Row(2)
		equal(t, itemNames(first.GearRows(s)), []string{"Épée", "Sword"})
		equal(t, first.Recipe[1].ItemRow(s), epee)
		equal(t, found(first.WhatInItems(s)), epee)
		equal(t, found(last.WhatInItems(s)), nil)
		equal(t, found(last.EitherInItems(s)), nil)
		levels, ok := last.EitherInLevelsLevel(s)
		equal(t, ok, true)
		equal(t, slices.Collect(levels), []*sample.LevelsRow{s.Levels.Row(0)})
	})
}

func TestEnums(t *testing.T) {
	equal(t, fmt.Sprint(sample.KindValues(), int(sample.KindGold), sample.Kind(7)), "[item box gold] -1 Kind(7)")
	kind, ok := sample.ParseKind("box")
	equal(t, ok && kind == sample.KindBox, true)

	text, err := json.Marshal([]sample.Kind{sample.KindGold, 0})
	equal(t, string(text), `["gold",""]`)
	var kinds []sample.Kind
	if err != nil || json.Unmarshal(text, &kinds) != nil {
		t.Fatal("an enum does not read back", err)
	}
	equal(t, kinds, []sample.Kind{sample.KindGold, 0})
	if _, err := json.Marshal(sample.Kind(7)); err == nil || kind.UnmarshalText([]byte("Box")) == nil {
		t.Error("a value that is not of the enum was accepted")
	}
}
