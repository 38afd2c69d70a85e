package heroplay

import (
	"fmt"
	"time"

	"github.com/rulesheet/rulesheet/generated/herodata"
	"github.com/rulesheet/rulesheet/internal/base/message"
	"github.com/rulesheet/rulesheet/internal/base/termtext"
	"github.com/rulesheet/rulesheet/internal/base/words"
	"github.com/rulesheet/rulesheet/internal/play"
	"github.com/rulesheet/rulesheet/rules/heroes"
)

const labelWidth = len("Banners  ")

func show(game *heroes.Game) string {
	if !game.Created() {
		return "A kingdom has opened. Choose a civilization."
	}
	tables, state := game.Tables(), game.State()
	return fmt.Sprintf("Day %d, %s. %s, power %s, tavern level %d.\n",
		game.OpenDays(), game.Now().UTC().Format("15:04 UTC"), tables.Civilizations.MustGet(state.Civilization).Name,
		grouped(game.Power()), state.Tavern.Level) +
		flow("Heroes", ownedHeroes(game)) + block("Missing", missingHeroes(game)) +
		flow("Bag", bag(tables, state)) + flow("Stores", stores(tables, state)) +
		block("Tavern", boxes(game)) + block("Banners", banners(game))
}

func ownedHeroes(game *heroes.Game) (names []string) {
	for row := range game.Tables().Heroes.All() {
		if game.Owns(row.ID) {
			names = append(names, fmt.Sprintf("%s (%d)", row.Name, row.ID))
		}
	}
	return names
}

// missingHeroes sets the rest of the hero list in two columns.
func missingHeroes(game *heroes.Game) []string {
	var cells [][]string
	for _, line := range game.List() {
		if line.Status == heroes.Owned {
			continue
		}
		row := game.Tables().Heroes.MustGet(line.Hero)
		note := ""
		if line.Status == heroes.Summonable {
			note = "ready"
		} else if line.DaysLeft > 0 {
			note = fmt.Sprintf("day %d", row.GetLimit)
		}
		cells = append(cells, []string{
			fmt.Sprintf("%d %s", row.ID, row.Name), row.Rare.String(), grouped(line.Fragments) + "/" + grouped(line.Needed), note,
		})
	}
	table := termtext.Table{Right: []int{2, 6}}
	down := (len(cells) + 1) / 2
	for i, row := range cells[:down] {
		if i+down < len(cells) {
			row = append(row, cells[i+down]...)
		}
		table.Row(row...)
	}
	return table.Lines()
}

// bag leaves out the fragments that the list of missing heroes shows.
func bag(tables *herodata.Tables, state heroes.State) (held []string) {
	shown := map[herodata.ItemID]bool{}
	for row := range tables.Heroes.All() {
		if _, owned := state.Heroes[row.ID]; !owned && row.ListDisplay != 1 {
			shown[row.GetItem] = true
		}
	}
	for item := range tables.Items.All() {
		if count := state.Items[item.ID]; count > 0 && !shown[item.ID] {
			held = append(held, amount(count, item.Name))
		}
	}
	return held
}

func stores(tables *herodata.Tables, state heroes.State) (held []string) {
	for _, kind := range herodata.CurrencyKindValues() {
		if count := state.Of(kind); count > 0 {
			held = append(held, amount(count, currencyName(tables, kind)))
		}
	}
	for soldier := range tables.Soldiers.All() {
		if count := state.Soldiers[soldier.ID]; count > 0 {
			held = append(held, amount(count, soldier.Name))
		}
	}
	return held
}

func boxes(game *heroes.Game) []string {
	var table termtext.Table
	for _, box := range herodata.BoxValues() {
		offer, _ := game.Offer(box)
		free := fmt.Sprintf("%d free", offer.Free)
		if offer.FreeIn > 0 {
			free += ", next in " + words.Duration(offer.FreeIn)
		}
		table.Row(box.String(), free, fmt.Sprintf("or %s, or %s denar", cost(game, offer.Key, offer.Keys), grouped(offer.Denar)))
	}
	return table.Lines()
}

func banners(game *heroes.Game) []string {
	var table termtext.Table
	now := game.Now()
	for banner := range game.Tables().Banners.All() {
		name := fmt.Sprintf("%d %s", banner.ID, banner.Name)
		if now.Before(banner.Start) {
			table.Row(name, "opens in "+words.Duration(banner.Start.Sub(now)))
		} else if now.Before(banner.End) {
			sure := max(banner.Hard-game.Misses(banner.ID), 1)
			table.Row(name, message.String("{cost}, {rarity} within {pulls:# pull|# pulls}, until day {day}",
				cost(game, banner.Ticket, banner.TicketNum), banner.Rare, sure, lastDay(game.Tables(), banner)))
		}
	}
	return table.Lines()
}

func lastDay(tables *herodata.Tables, banner *herodata.Banner) int64 {
	return int64((banner.End.Sub(tables.Config.KingdomOpens)-1)/(24*time.Hour)) + 1
}

// cost gives an item's id too, which gm item needs.
func cost(game *heroes.Game, item herodata.ItemID, count int64) string {
	return fmt.Sprintf("%s (%d)", amount(count, game.Tables().Items.MustGet(item).Name), item)
}

// flow joins entries with commas, and breaks lines between them.
func flow(label string, entries []string) string {
	var lines []string
	for i, entry := range entries {
		if i < len(entries)-1 {
			entry += ","
		}
		if last := len(lines) - 1; last >= 0 && labelWidth+termtext.Width(lines[last]+" "+entry) <= play.ScreenWidth {
			lines[last] += " " + entry
		} else {
			lines = append(lines, entry)
		}
	}
	return block(label, lines)
}

// block sets lines beside a label. With no lines, it is empty.
func block(label string, lines []string) (text string) {
	for _, line := range lines {
		text += termtext.PadRight(label, labelWidth) + termtext.Safe(line) + "\n"
		label = ""
	}
	return text
}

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
