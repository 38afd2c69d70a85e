package tileplay

import (
	"fmt"
	"math/big"
	"strconv"
	"time"

	"github.com/rulesheet/rulesheet/generated/tiledata"
	"github.com/rulesheet/rulesheet/internal/base/message"
	"github.com/rulesheet/rulesheet/rules/tiles"
)

func tell(game *tiles.Game, e tiles.Event) string {
	switch e.Type {
	case tiles.LoopBegan:
		return fmt.Sprintf("Loop %d begins.", e.Number)
	case tiles.StageBegan:
		return fmt.Sprintf("Stage %d begins.", e.Number)
	case tiles.Landed:
		return fmt.Sprintf("You land on the %s tile.", tileName(game, e.Tile))
	case tiles.Ended:
		return "You are back on the board."
	case tiles.Paid:
		return fmt.Sprintf("You get %s.", prize(tiles.Prize{Reward: e.Reward, Amount: e.Number}))
	case tiles.GearGained:
		return fmt.Sprintf("The %s is yours.", piece(e.Piece))
	case tiles.Dropped:
		return fmt.Sprintf("Drop %d: %s.", e.Number, piece(e.Piece))
	case tiles.DropLeft:
		return fmt.Sprintf("You leave the %s.", piece(e.Piece))
	case tiles.ChestOpened:
		return either(e.Number == 1, "The lid lifts.", "")
	case tiles.PieceOffered:
		return fmt.Sprintf("The smith makes a piece: %s.", piece(e.Piece))
	case tiles.ForgeStruck:
		return either(e.Won, "The hammer falls, and rings true.", "The hammer falls, and something cracks.")
	case tiles.PieceUpgraded:
		return fmt.Sprintf("The %s is now %s.", e.Piece.Slot, e.Piece.Rarity)
	case tiles.PieceDestroyed:
		return fmt.Sprintf("The %s is destroyed.", piece(e.Piece))
	case tiles.HandDealt:
		return fmt.Sprintf("You roll %s.", sum(e.Dice))
	case tiles.DieRolled:
		return fmt.Sprintf("The die shows [%d].", e.Number)
	case tiles.DieAdded:
		return fmt.Sprintf("That makes %d%s.", e.Number, over(game, e.Number))
	case tiles.DealerRolled:
		return fmt.Sprintf("The dealer rolls %s%s.", sum(e.Dice), over(game, e.Dice.Total()))
	case tiles.HandWon:
		return "You win the hand."
	case tiles.HandLost:
		return either(e.Number == 0, "You lose the hand.",
			"You lose the hand, and the "+streakPoints(game, e.Number)+" of your streak.")
	case tiles.Scratched:
		return fmt.Sprintf("%d%% of the card is uncovered.", e.Number)
	case tiles.Revealed:
		return "The prize shows through."
	case tiles.AttemptBegan:
		return fmt.Sprintf("The claw starts to move. You have %s.", clock(e.Number))
	case tiles.TimePassed:
		return "The claw moves on."
	case tiles.TimeRanOut:
		return "Time is up."
	case tiles.ClawDropped:
		return "The claw drops."
	case tiles.ClawMissed:
		return "The claw comes back empty."
	case tiles.CapsuleCaught:
		return fmt.Sprintf("Capsule %d falls into the chute%s.", e.Number, either(e.Won, "", ", and is empty"))
	case tiles.ReelsSpun:
		return fmt.Sprintf("The reels stop at %s%s.", faces(e.Dice), either(e.Won, "", ", which pays nothing"))
	}
	return string(e.Type)
}

func either[V any](condition bool, yes, no V) V {
	if condition {
		return yes
	}
	return no
}

func tileName(game *tiles.Game, id tiledata.TileID) string {
	return game.Tables().Tiles.MustGet(id).Name
}

func piece(p tiles.Piece) string { return fmt.Sprintf("%s %s", p.Rarity, p.Slot) }

var rewardNouns = map[tiledata.Reward]string{
	tiledata.RewardPoints:    "point",
	tiledata.RewardPotions:   "potion",
	tiledata.RewardBlessings: "blessing",
	tiledata.RewardGoodTiles: "good tile",
	tiledata.RewardSpins:     "free spin",
}

func prize(p tiles.Prize) string {
	switch {
	case p == tiles.Prize{}:
		return "nothing"
	case p.Reward == tiledata.RewardGear:
		return count(p.Amount, string(p.Rarity)+" piece")
	}
	return count(p.Amount, rewardNouns[p.Reward])
}

func count(n int64, noun string) string {
	return message.String("{count:grouped} {noun}{count:|s}", n, noun)
}

func streakPoints(game *tiles.Game, wins int64) string {
	return count(tiles.StreakValue(game.Tables(), wins), "point")
}

func faces(dice tiles.Dice) (text string) {
	for _, face := range dice {
		text += fmt.Sprintf("[%d]", face)
	}
	return text
}

func sum(dice tiles.Dice) string { return fmt.Sprintf("%s = %d", faces(dice), dice.Total()) }

func over(game *tiles.Game, total int64) string {
	limit := game.Tables().Settings.BattleLimit
	return either(total > limit, fmt.Sprintf(", which is over %d", limit), "")
}

func clock(millis int64) string { return (time.Duration(millis) * time.Millisecond).String() }

func percent(chance *big.Rat) string {
	value, _ := chance.Float64()
	return strconv.FormatFloat(100*value, 'g', 3, 64) + "%"
}
