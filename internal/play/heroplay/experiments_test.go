package heroplay_test

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/rulesheet/rulesheet/generated/herodata"
	"github.com/rulesheet/rulesheet/internal/play/heroplay"
	"github.com/rulesheet/rulesheet/internal/play/simulate"
	"github.com/rulesheet/rulesheet/internal/testkit/testenv"
	"github.com/rulesheet/rulesheet/schema/odds"
	"github.com/rulesheet/rulesheet/schema/project"
)

func simulated(t *testing.T, prefix string, runs int) []simulate.Result {
	t.Helper()
	experiments, err := heroplay.Experiments(herodata.Embedded())
	if err != nil {
		t.Fatal(err)
	}
	experiments = slices.DeleteFunc(experiments, func(e simulate.Experiment) bool { return !strings.HasPrefix(e.Name, prefix) })
	results, err := simulate.Run(experiments, simulate.Options{Runs: runs, Seed: 1})
	if err != nil {
		t.Fatal(err)
	}
	return results
}

func TestBannersAgreeWithTheCompilersOdds(t *testing.T) {
	loaded, err := project.Load(filepath.Join(testenv.Root(t), "rules", "heroes"), project.Options{})
	if err != nil {
		t.Fatal(err)
	}
	lines, err := odds.New(loaded.Build, nil).All()
	if err != nil {
		t.Fatal(err)
	}
	want := map[string]string{}
	for _, line := range lines {
		if name, ok := yieldOf(line); ok {
			want[name] = line.Chance.String()
		}
		if line.Table.Name == "banners" {
			want[line.Group+" pulls until orange"] = line.Expected.String()
		}
	}
	for _, result := range simulated(t, "Banner", 3000) {
		if result.Exact == nil {
			continue
		}
		name := bannerIDs[result.Experiment] + " " + result.Yield
		if result.Exact.RatString() != want[name] || result.Misses(2) {
			t.Errorf("%s: simulated %g to %g beside %s; the compiler says %s", name, *result.Low, *result.High, result.Exact, want[name])
		}
		delete(want, name)
	}
	if len(want) > 0 {
		t.Errorf("not simulated: %v", want)
	}
}

var bannerIDs = map[string]string{"Banner Hall of Legends": "1", "Banner Loyal to the Last": "2"}

// yieldOf names the simulated rate that a line of odds gives exactly.
func yieldOf(line odds.Line) (string, bool) {
	switch banner, rare, _ := strings.Cut(line.Group, "/"); {
	case line.Table.Name == "banners":
		return banner + " orange, of all pulls", true
	case line.Table.Name == "banner_rarities":
		return banner + " " + line.Outcome.Name + ", of the others", true
	case line.Table.Name == "banner_prizes" && rare == "orange":
		return banner + " " + line.Outcome.Label + ", of the orange", true
	}
	return "", false
}

func TestAFreePlayerGetsEveryListedHero(t *testing.T) {
	medians := map[string]int64{}
	for _, result := range simulated(t, "The day", 40) {
		if result.Never > 0 || *result.Median < 1 || *result.P90 < *result.Median {
			t.Fatalf("%s, %s: %+v", result.Policy, result.Yield, result)
		}
		medians[result.Policy+": "+result.Yield] = *result.Median
	}
	if len(medians) != 3*15 {
		t.Errorf("got %d results, want 15 heroes under 3 policies", len(medians))
	}
	if day := medians["once a day: Tomoe Gozen, blue"]; day != 1 {
		t.Errorf("the first gold box gives Tomoe Gozen on day 1, not %d", day)
	}
	if daily, punctual := medians["once a day: Yue Fei, orange"], medians["every box: Yue Fei, orange"]; punctual >= daily ||
		punctual < 30 {
		t.Errorf("Yue Fei takes %d days with every box, and %d with a daily visit", punctual, daily)
	}
}
