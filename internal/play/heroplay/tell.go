package heroplay

import (
	"fmt"
	"strconv"
	"time"

	"github.com/rulesheet/rulesheet/generated/herodata"
	"github.com/rulesheet/rulesheet/internal/base/message"
	"github.com/rulesheet/rulesheet/internal/base/words"
	"github.com/rulesheet/rulesheet/rules/heroes"
)

func tell(game *heroes.Game, e heroes.Event) string {
	tables := game.Tables()
	switch e.Type {
	case heroes.ItemChanged:
		return change(e, tables.Items.MustGet(e.Item).Name)
	case heroes.CurrencyChanged:
		return change(e, currencyName(tables, e.Currency))
	case heroes.SoldiersChanged:
		return change(e, tables.Soldiers.MustGet(e.Soldier).Name)
	case heroes.HeroAdded:
		row := tables.Heroes.MustGet(e.Hero)
		return message.String("{hero} joins you: {rarity}, {stars:# star|# stars}.", row.Name, row.Rare, e.Info.Star)
	case heroes.Duplicated:
		return message.String("{hero}, whom you already have, {copies:comes|comes # times} as fragments.",
			tables.Heroes.MustGet(e.Hero).Name, e.Number)
	case heroes.Pulled:
		return tellDraw(tables, e.Draw)
	case heroes.GuideFinished:
		return fmt.Sprintf("Step %d of the guide is finished.", e.Number)
	case heroes.TimePassed:
		return fmt.Sprintf("%s later, it is day %d.", words.Duration(time.Duration(e.Number)*time.Second), e.Total)
	case heroes.TavernSet:
		return fmt.Sprintf("The tavern is at level %d.", e.Number)
	case heroes.SkillsRaised:
		return message.String("{hero} has {skills:# skill|# skills} at the top level.",
			tables.Heroes.MustGet(e.Hero).Name, len(e.Info.Skills))
	}
	return ""
}

func change(e heroes.Event, name string) string {
	text := amount(e.Number, name)
	if e.Number > 0 {
		text = "+" + text
	}
	if e.Total != e.Number {
		text += " (now " + grouped(e.Total) + ")"
	}
	return text
}

func tellDraw(tables *herodata.Tables, draw *heroes.Draw) string {
	text := fmt.Sprintf("Pull %d is %s: %s", draw.Nth, draw.Rare, prizeName(tables, draw.Hero, draw.Item, draw.Num))
	switch {
	case draw.Hit:
		return text + ". The count starts again."
	case draw.Raised:
		return text + ", by the batch's guarantee."
	}
	return text + "."
}

func prizeName(tables *herodata.Tables, hero herodata.HeroID, item herodata.ItemID, count int64) string {
	row, isHero := tables.Heroes.Get(hero)
	switch {
	case !isHero:
		return amount(count, tables.Items.MustGet(item).Name)
	case count > 1:
		return amount(count, row.Name)
	}
	return row.Name
}

func currencyName(tables *herodata.Tables, kind herodata.CurrencyKind) string {
	if row, ok := tables.Currencies.GetByKind(kind); ok {
		return row.Name
	}
	return kind.String()
}

func amount(count int64, name string) string { return grouped(count) + " × " + name }

func grouped(n int64) string { return words.Grouped(strconv.FormatInt(n, 10)) }
