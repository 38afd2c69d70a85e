package tiles

import (
	"time"

	"github.com/rulesheet/rulesheet/generated/tiledata"
)

// Action is one decision. Actions can be compared with ==.
type Action struct {
	verb verb
	arg  int64 // a tile, a number from 1, a percentage or milliseconds
}

type verb uint8

const (
	noVerb verb = iota
	land
	nextLoop
	nextStage
	equip
	leave
	open
	claim
	challenge
	hit
	stand
	collect
	rematch
	scratch
	wait
	grab
	catch
	miss
	spin
	closeEvent
	done
)

// Land opens a tile's event.
func Land(tile tiledata.TileID) Action { return Action{land, int64(tile)} }

// NextLoop tells the game that the player has gone round the board.
func NextLoop() Action { return Action{verb: nextLoop} }

// NextStage moves the run to its next stage.
func NextStage() Action { return Action{verb: nextStage} }

// Equip takes the drop of a number.
func Equip(drop int) Action { return Action{equip, int64(drop)} }

// Leave gives up the drop of a number.
func Leave(drop int) Action { return Action{leave, int64(drop)} }

// Open makes the pieces in a chest. Done follows.
func Open() Action { return Action{verb: open} }

// Claim takes the piece on the Forge.
func Claim() Action { return Action{verb: claim} }

// Challenge risks the piece on the Forge for its next rarity. Done follows.
func Challenge() Action { return Action{verb: challenge} }

// Hit rolls one more die in a Dice Battle. Done follows.
func Hit() Action { return Action{verb: hit} }

// Stand lets the dealer play. Done follows.
func Stand() Action { return Action{verb: stand} }

// Collect takes what a streak of wins is worth.
func Collect() Action { return Action{verb: collect} }

// Rematch stakes a streak on a new hand.
func Rematch() Action { return Action{verb: rematch} }

// Scratch uncovers from 1 to 100 more percent of a card.
func Scratch(percent int) Action { return Action{scratch, int64(percent)} }

// Wait runs down the claw's clock. It counts whole milliseconds, at least one.
func Wait(d time.Duration) Action { return Action{wait, d.Milliseconds()} }

// Grab drops the claw. Catch or Miss follows.
func Grab() Action { return Action{verb: grab} }

// Catch reports that the capsule of a number crossed the collection trigger.
func Catch(capsule int) Action { return Action{catch, int64(capsule)} }

// Miss reports that the claw came back empty.
func Miss() Action { return Action{verb: miss} }

// Spin rolls the reels. Done follows.
func Spin() Action { return Action{verb: spin} }

// Close leaves a revealed card, or reels with no spin left.
func Close() Action { return Action{verb: closeEvent} }

// Done applies the stored result, when the host's animation of it has ended.
func Done() Action { return Action{verb: done} }

// Verb is the action's text without its argument, such as "land".
func (a Action) Verb() string { return verbs[a.verb].words }

// Arg is the action's tile, number, percentage or milliseconds, or else 0.
func (a Action) Arg() int64 { return a.arg }
