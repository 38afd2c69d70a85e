package tileplay_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"math/big"
	"slices"
	"strings"
	"testing"

	"github.com/rulesheet/rulesheet/internal/base/lists"
	"github.com/rulesheet/rulesheet/internal/print/oddsprint"
	"github.com/rulesheet/rulesheet/internal/testkit/enginetest"
	"github.com/rulesheet/rulesheet/internal/testkit/testenv"
)

func (b *browser) column(event string, table int, of func(oddsRow) string) []string {
	return lists.Map(b.Odds[event][table].Rows, of)
}

func exact(row oddsRow) string { return row.Exact }
func yours(row oddsRow) string { return row.Yours }

// oddsOf is what 'rulesheet odds --format json' prints for the edited sheets.
func oddsOf(t *testing.T, edits []enginetest.Edit) []struct{ Table, Chance, Expected string } {
	t.Helper()
	report, err := oddsprint.Select(enginetest.Project(t, sheets, edits...).Build, oddsprint.Query{})
	testenv.Check(t, err)
	var printed bytes.Buffer
	testenv.Check(t, report.Print(&printed, "json"))
	var read struct {
		Odds []struct{ Table, Chance, Expected string }
	}
	testenv.Check(t, json.Unmarshal(printed.Bytes(), &read))
	return read.Odds
}

func TestThePagesOddsAreThoseOfRulesheetOdds(t *testing.T) {
	for name, edits := range map[string][]enginetest.Edit{
		"as they are": nil,
		"edited": {
			{File: "rulesheet.yaml", Old: "claims: sheets/published.csv"},
			{File: "sheets/gear_rarities.csv", Old: "60%,assumed\nRare,28%", New: "55.5%,assumed\nRare,32.5%"},
			{File: "sheets/forge.csv", Old: "50%", New: "1/3"},
			{File: "sheets/scratch.csv", Old: "points,30", New: "potions,7"},
			{File: "sheets/capsules.csv", Old: "empty,40", New: "empty,3"},
			{File: "sheets/reels.csv", Old: "spins,1,", New: "spins,9,"},
		},
	} {
		t.Run(name, func(t *testing.T) {
			b, chances, means := browse(t, edits...), map[string][]string{}, map[string][]string{}
			for _, line := range oddsOf(t, edits) {
				chances[line.Table] = append(chances[line.Table], line.Chance)
				means[line.Table] = append(means[line.Table], line.Expected)
			}
			for _, c := range []struct {
				event string
				table int
				want  []string
			}{
				{"chest", 0, chances["gear_rarities"]}, {"forge", 1, chances["forge"]}, {"claw", 0, chances["capsules"]},
				{"dicereel", 0, chances["reels"]}, {"dicereel", 1, means["reel_landing"]}, {"scratch", 1, means["scratch"]},
			} {
				got := b.column(c.event, c.table, exact)
				if c.table == 1 && c.event != "forge" { // means go by the rewards' order, and not the sheet's
					slices.Sort(got)
					slices.Sort(c.want)
				}
				if len(got) == 0 || !slices.Equal(got, c.want) {
					t.Errorf("%s %d: %v; want %v", c.event, c.table, got, c.want)
				}
			}
		})
	}
}

func TestTheOddsThatNoPoolStates(t *testing.T) {
	b := browse(t, enginetest.Edit{File: "sheets/settings.csv", Old: "top_rarity,Arcane", New: "top_rarity,Legendary"})
	hands := lists.Map(b.column("dice_battle", 1, exact)[:4], func(fraction string) string {
		rate, _ := new(big.Rat).SetString(fraction)
		return rate.FloatString(6)
	})
	got := fmt.Sprint(hands, b.column("forge", 0, exact), b.column("scratch", 0, exact))
	if want := "[0.285139 0.396801 0.506033 0.517039] [4/5 1/2 3/10] [1/10 1/2 2/5]"; got != want {
		t.Errorf("got %s; want %s", got, want)
	}
}

func TestTheTallyCountsWhatThePlayerSaw(t *testing.T) {
	const landings = 30
	b, seen := browse(t), map[string]int{}
	act := func(actions ...string) {
		for _, action := range actions {
			for _, e := range b.act(action).Events {
				seen[fmt.Sprint(e.Type, " ", e.Piece.Rarity)]++
				seen[fmt.Sprint(e.Type, " ", e.Number)]++
				seen[fmt.Sprint(e.Type, " ", e.Won)]++
			}
		}
	}
	finish := func() {
		for b.State.Encounter != nil || len(b.State.Drops) > 0 {
			act(b.Legal[0].Action)
		}
	}
	for range landings {
		for _, opening := range []string{"land 141", "land 137,challenge", "land 143,stand", "land 169", "land 164"} {
			act(strings.Split(opening, ",")...)
			finish()
		}
	}
	spins, blank := seen["reels_spun true"]+seen["reels_spun false"], seen["reels_spun false"]
	for _, c := range []struct {
		event                string
		table, row, hits, of int
	}{
		{"chest", 0, 0, seen["dropped Normal"], 3 * landings},
		{"forge", 0, 0, seen["forge_struck true"], landings},
		{"forge", 1, 1, 0, landings},
		{"dice_battle", 1, 6, seen["dealer_rolled true"], landings},
		{"scratch", 0, 1, seen["revealed 10"], landings},
		{"dicereel", 0, 0, blank, spins},
	} {
		if got, want := b.column(c.event, c.table, yours)[c.row], fmt.Sprintf("%d of %d", c.hits, c.of); got != want {
			t.Errorf("%s: %s; want %s", c.event, got, want)
		}
	}
	points := 30*seen["revealed 30"] + 10*seen["revealed 10"] + seen["revealed 1"]
	if got, want := b.column("scratch", 1, yours)[0], fmt.Sprintf("%.3f", float64(points)/landings); got != want {
		t.Errorf("the cards' mean is %s; want %s", got, want)
	}
}
