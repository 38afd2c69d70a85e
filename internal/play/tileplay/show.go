package tileplay

import (
	"cmp"
	"fmt"
	"math/big"
	"slices"
	"strings"

	"github.com/rulesheet/rulesheet/generated/tiledata"
	"github.com/rulesheet/rulesheet/internal/base/lists"
	"github.com/rulesheet/rulesheet/internal/base/termtext"
	"github.com/rulesheet/rulesheet/rules/tiles"
)

func show(game *tiles.Game) string {
	state := game.State()
	var table termtext.Table
	table.Row("Run", fmt.Sprintf("stage %d, loop %d", state.Stage, state.Loop))
	table.Row("Purse", strings.Join([]string{
		count(state.Points, "point"), count(state.Potions, "potion"),
		count(state.Blessings, "blessing"), count(state.GoodTiles, "good tile"),
	}, ", "))
	table.Row("Gear", gear(game.Tables(), state.Gear))
	switch locked := lockedTiles(game.Tables(), state); {
	case state.Encounter != nil:
		table.Row("Event", tileName(game, state.Encounter.Tile)+": "+encounter(game, state.Encounter))
	case len(state.Drops) > 0:
		table.Row("Drops", fmt.Sprintf("%d to equip or leave before the next landing", len(state.Drops)))
	case locked != "":
		table.Row("Locked", locked)
	}
	return table.String()
}

// gear names a few pieces, and counts many by rarity.
func gear(tables *tiledata.Tables, pieces []tiles.Piece) string {
	const few = 4
	if len(pieces) <= few {
		return cmp.Or(strings.Join(lists.Map(pieces, piece), ", "), "none")
	}
	var parts []string
	for rarity := range tables.Rarities.All() {
		if n := lists.Count(pieces, func(p tiles.Piece) bool { return p.Rarity == rarity.Name }); n > 0 {
			parts = append(parts, fmt.Sprintf("%d %s", n, rarity.Name))
		}
	}
	return strings.Join(parts, ", ")
}

func lockedTiles(tables *tiledata.Tables, state tiles.State) string {
	var locked []string
	for tile := range tables.Tiles.All() {
		if lacking := needs(tile, state.Stage, state.Loop); lacking != "" {
			locked = append(locked, fmt.Sprintf("%s (%s)", tile.Name, lacking))
		}
	}
	return strings.Join(locked, ", ")
}

// needs is what keeps a tile locked, or "".
func needs(tile *tiledata.Tile, stage, loop int64) string {
	var lacking []string
	if stage < tile.MinStage {
		lacking = append(lacking, fmt.Sprint("stage ", tile.MinStage))
	}
	if loop < tile.MinLoop {
		lacking = append(lacking, fmt.Sprint("loop ", tile.MinLoop))
	}
	return strings.Join(lacking, ", ")
}

func encounter(game *tiles.Game, e *tiles.Encounter) string {
	switch {
	case e.Chest != nil:
		return either(len(e.Chest.Pieces) == 0, "closed", "opening")
	case e.Forge != nil:
		return piece(e.Forge.Piece) + either(e.Forge.Strike == nil, " on the anvil", " under the hammer")
	case e.Battle != nil:
		return battle(game, e.Battle)
	case e.Card != nil && e.Card.Revealed:
		return "the card shows " + prize(e.Card.Prize)
	case e.Card != nil:
		const width = 20
		bar := termtext.PadRight(strings.Repeat("#", int(e.Card.Uncovered)*width/100), width)
		return "[" + bar + "] " + uncovered(game, e.Card)
	case e.Claw != nil && e.Claw.Grabbing:
		return "the claw is down; say what it brings up"
	case e.Claw != nil:
		return fmt.Sprintf("%s on the clock, %s left", clock(e.Claw.MillisLeft), count(e.Claw.Attempts, "attempt"))
	}
	return either(len(e.Reels.Faces) == 0, "", faces(e.Reels.Faces)+", ") + count(e.Reels.Spins, "spin") + " left"
}

func battle(game *tiles.Game, b *tiles.Battle) string {
	text := "you have " + sum(b.Dice)
	if b.Rolled != 0 {
		text += ", and " + faces(tiles.Dice{b.Rolled}) + " to add"
	}
	if len(b.Dealer) > 0 {
		text += ", the dealer " + sum(b.Dealer)
	}
	if b.Streak > 0 {
		text += "; " + streakWorth(game, b.Streak)
	}
	return text
}

func streakWorth(game *tiles.Game, wins int64) string {
	return fmt.Sprintf("a streak of %d is worth %s", wins, streakPoints(game, wins))
}

func uncovered(game *tiles.Game, card *tiles.Card) string {
	return fmt.Sprintf("%d%% uncovered; the prize shows at %d%%", card.Uncovered, tiles.RevealAt(game.Tables()))
}

// hint says what is at stake in a legal action.
func hint(game *tiles.Game, action tiles.Action) string {
	state, tables := game.State(), game.Tables()
	e := state.Encounter
	switch action.Verb() {
	case "land":
		return tileName(game, tiledata.TileID(action.Arg()))
	case "equip", "leave":
		at := slices.IndexFunc(state.Drops, func(d tiles.Drop) bool { return int64(d.Number) == action.Arg() })
		return piece(state.Drops[at].Piece)
	case "claim":
		return "keep the " + piece(e.Forge.Piece)
	case "challenge":
		step := tables.Forge.MustGet(e.Forge.Step)
		return fmt.Sprintf("%s to make it %s; else it is lost", percent(step.Chance.Rat()), step.Rarity)
	case "hit":
		sides := tables.Settings.BattleDieSides
		bust := min(max(e.Battle.Dice.Total()+sides-tables.Settings.BattleLimit, 0), sides)
		return fmt.Sprintf("%s to go over %d", percent(big.NewRat(bust, sides)), tables.Settings.BattleLimit)
	case "stand":
		return percent(standWins(&tables.Settings)(e.Battle.Dice.Total())) + " to win"
	case "collect":
		return "take " + streakPoints(game, e.Battle.Streak)
	case "rematch":
		return fmt.Sprintf("play for %s, or nothing", streakPoints(game, e.Battle.Streak+1))
	case "catch":
		return prize(e.Claw.Capsules[action.Arg()-1].Prize)
	case "done":
		return "end the animation"
	}
	return ""
}
