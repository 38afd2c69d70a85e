package tileplay

import (
	"fmt"
	"math/big"
	"strconv"

	"github.com/rulesheet/rulesheet/generated/tiledata"
	"github.com/rulesheet/rulesheet/rules/tiles"
)

// tally is what a player has had.
type tally map[counter]int64

// counter is an outcome of some kind of draw. With no outcome, it counts the draws.
type counter struct {
	kind    counterKind
	outcome string
}

type counterKind int

const (
	chestPieces counterKind = iota + 1
	forged
	challenges
	stands
	standsWon
	handsEnded
	cardPrizes
	cardRewards
	capsulePrizes
	attempts
	spinResults
	reelRewards
)

// Outcomes that no sheet names.
const (
	won           = "won"
	bottomCapsule = "bottom"
)

func (t tally) draw(kind counterKind, outcome string) {
	t[counter{kind: kind}]++
	t[counter{kind, outcome}]++
}

// count takes in an event, given the tile's event as it was before the action.
func (t tally) count(tables *tiledata.Tables, before *tiles.Encounter, e tiles.Event) {
	switch e.Type {
	case tiles.Dropped:
		t.draw(chestPieces, string(e.Piece.Rarity))
	case tiles.PieceOffered:
		t[counter{kind: forged}]++
	case tiles.ForgeStruck:
		t[counter{challenges, string(e.Piece.Rarity)}]++
		t[counter{forged, string(e.Piece.Rarity)}] += oneIf(e.Won)
	case tiles.DealerRolled:
		total := fmt.Sprint(before.Battle.Dice.Total())
		t[counter{stands, total}]++
		t[counter{standsWon, total}] += oneIf(e.Won)
	case tiles.HandWon:
		t.draw(handsEnded, won)
	case tiles.HandLost:
		t[counter{kind: handsEnded}]++
	case tiles.Revealed:
		t.draw(cardPrizes, prize(before.Card.Prize))
		t[counter{kind: cardRewards}]++
		t[counter{cardRewards, rewardName(e.Reward)}] += e.Number
	case tiles.TimeRanOut, tiles.ClawMissed:
		t[counter{kind: attempts}]++
	case tiles.CapsuleCaught:
		t.draw(attempts, won)
		if capsules := before.Claw.Capsules; int(e.Number) < len(capsules) {
			t.draw(capsulePrizes, prize(capsules[e.Number-1].Prize))
		} else {
			t[counter{attempts, bottomCapsule}]++
		}
	case tiles.Landed:
		t[counter{kind: reelRewards}] += oneIf(tables.Tiles.MustGet(e.Tile).Event == tiledata.EventDicereel)
	case tiles.ReelsSpun:
		match, face := classify(e.Dice)
		for row := range tables.Reels.All() {
			if row.Match == match && row.Face.Or(0) == int64(face) {
				t.draw(spinResults, spinName(row))
				t[counter{reelRewards, rewardName(row.Reward.Or(0))}] += row.Amount
			}
		}
	}
}

// oddsPanel is an [oddsTable] with the player's tally, as the page shows it.
type oddsPanel struct {
	Title string    `json:"title"`
	Rows  []oddsRow `json:"rows"`
}

type oddsRow struct {
	Outcome string `json:"outcome"`
	Exact   string `json:"exact"`
	About   string `json:"about"`
	Yours   string `json:"yours"`
}

func (t tally) panel(odds oddsTable) oddsPanel {
	panel := oddsPanel{Title: odds.title, Rows: []oddsRow{}}
	for _, line := range odds.lines {
		row := oddsRow{Outcome: line.outcome}
		if line.exact != nil {
			row.Exact, row.About = line.exact.RatString(), either(odds.means, rounded, percent)(line.exact)
		}
		switch hits, from := t[line.hits], t[line.from]; {
		case from == 0:
		case odds.means:
			row.Yours = rounded(big.NewRat(hits, from))
		default:
			row.Yours = fmt.Sprintf("%d of %d", hits, from)
		}
		panel.Rows = append(panel.Rows, row)
	}
	return panel
}

func rounded(mean *big.Rat) string {
	value, _ := mean.Float64()
	return strconv.FormatFloat(value, 'f', 3, 64)
}
