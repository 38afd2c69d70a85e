package heroes_test

import (
	"testing"

	"github.com/rulesheet/rulesheet/generated/herodata"
	"github.com/rulesheet/rulesheet/rules/heroes"
)

func TestBannerRefusalsInOrder(t *testing.T) {
	r := start(t)
	r.refuses("pull 3 5", "CFG_ERROR", 0)
	r.refuses("pull 2 5", "BAD_ARGUMENT", 0)
	r.play("wait 29d23h59m59s")
	r.refuses("pull 2 1", "BANNER_NOT_OPEN", 0)
	r.play("wait 1s", "gm item 4102 9")
	r.refuses("pull 2 10", "ITEM_NOT_ENOUGH", 0)
	equal(t, "the cost", ledger(r.play("pull 2 1"))[0], "BANNER_COST item 4102 -1")
	r.play("wait 13d23h59m59s", "pull 2 1", "wait 1s")
	r.refuses("pull 2 1", "BANNER_NOT_OPEN", 0)
}

func TestEveryBatchMeetsItsFloorAndEachBannerCountsAlone(t *testing.T) {
	r := start(t, "gm item 4101 100000", "gm item 4102 100000", "wait 30d")
	misses, raised := map[herodata.BannerID]int64{}, 0
	for i := range 1000 {
		banner := r.Game.Tables().Banners.Row(i % 2)
		result := do(r, heroes.Pull{Banner: banner.ID, Count: 10})
		reached := 0
		for _, draw := range result.Draws {
			misses[banner.ID]++
			if draw.Nth != misses[banner.ID] || draw.Hit != (draw.Rare == herodata.RarityOrange) {
				t.Fatalf("pull %d is %+v", misses[banner.ID], draw)
			}
			if draw.Hit {
				misses[banner.ID] = 0
			}
			if draw.Rare >= herodata.RarityPurple {
				reached++
			}
		}
		if result.Draws[9].Raised {
			raised++
		}
		if len(result.Draws) != 10 || reached == 0 || result.Draws[9].Raised && reached > 1 {
			t.Fatalf("a batch gave %+v", result.Draws)
		}
	}
	if raised == 0 {
		t.Error("the floor was never needed")
	}
}

func TestHardPityGoesThroughTheOneEntrance(t *testing.T) {
	d := newDraft(t)
	d.unpublish()
	for header, text := range map[string]string{"base": "0%", "softStep": "0%", "softFrom": "1", "hard": "3"} {
		d.set("banners.xlsx#Banners", "1", header, text)
	}
	d.set("banners.xlsx#Prizes", "102", "typeData", "1012")
	d.set("banners.xlsx#Prizes", "103", "typeData", "1012")
	r := startOn(t, d.tables(), "gm item 4101 6", "pull 1 1", "pull 1 1")
	r.books("pull 1 1", "BANNER_COST item 4101 -1", "BANNER_GAIN hero 1012")
	r.play("pull 1 1", "pull 1 1")
	r.books("pull 1 1", "BANNER_COST item 4101 -1", "DUPLICATE_HERO_GAIN_ITEM item 2012 +10")
}

func TestTheRestWorksWithoutBanners(t *testing.T) {
	d := newDraft(t)
	d.unpublish()
	for _, tab := range []string{"Banners", "Rarities", "Prizes"} {
		d.clear("banners.xlsx#" + tab)
	}
	tables := d.tables()
	script := []string{"open gold free 1", "summon 1006", "gm item 4001 100", "open silver key 100", "exchange 1012 1"}
	without := startOn(t, tables, script...)
	equal(t, "state", without.Game.State(), start(t, script...).Game.State())
	without.refuses("pull 1 1", "CFG_ERROR", 0)

	if _, err := heroes.Rules.Resume(tables, start(t, "gm item 4101 1", "pull 1 1").Save()); err != nil {
		t.Errorf("a player who has pulled is locked out: %v", err)
	}
}
