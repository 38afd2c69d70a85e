package heroplay

import (
	"fmt"
	"time"

	"github.com/rulesheet/rulesheet/generated/herodata"
	"github.com/rulesheet/rulesheet/internal/base/message"
	"github.com/rulesheet/rulesheet/internal/base/words"
	"github.com/rulesheet/rulesheet/rules/heroes"
)

func hint(game *heroes.Game, action heroes.Action) string {
	tables := game.Tables()
	switch a := action.(type) {
	case heroes.Create:
		row := tables.Civilizations.MustGet(a.Civilization)
		return row.Name + ", with " + row.InitialHeroRow(tables).Name
	case heroes.Summon:
		return tables.Heroes.MustGet(a.Hero).Name
	case heroes.Exchange:
		return "for " + tables.Heroes.MustGet(a.Hero).Name
	case heroes.OpenBox:
		return boxHint(game, a.Box)
	case heroes.Pull:
		return tables.Banners.MustGet(a.Banner).Name
	case heroes.Wait:
		return waitHint(game, a.For)
	case heroes.Guide:
		if row, ok := tables.Config.GuideHeroRow(tables); ok && a.Step == tables.Config.GuideHeroStage {
			return "gives " + row.Name
		}
	case heroes.SetTavern:
		row := tables.Tavern.MustGet(a.Level)
		return fmt.Sprintf("%d silver a day, gold in %s", row.SilverBoxCnt, words.Duration(row.GoldBoxCD))
	case heroes.Reward:
		return "as from a task or a shop"
	}
	return ""
}

// boxHint names the heroes in a box's preview.
func boxHint(game *heroes.Game, box herodata.Box) string {
	if box == herodata.BoxGold && !game.State().Tavern.GoldOpened {
		return "the first has a fixed reward"
	}
	var names []string
	for preview := range game.Tables().TavernRank.ByGroup(box) {
		if hero, ok := preview.TypeDataInHeroes(game.Tables()); ok {
			names = append(names, hero.Name)
		}
	}
	return message.String("{?may hold {heroes:or}}", names)
}

func waitHint(game *heroes.Game, d time.Duration) string {
	if d == game.UntilTomorrow() {
		return fmt.Sprintf("until day %d", game.OpenDays()+1)
	}
	for _, box := range herodata.BoxValues() {
		if offer, _ := game.Offer(box); offer.FreeIn == d {
			return "for a free " + box.String() + " box"
		}
	}
	return ""
}
