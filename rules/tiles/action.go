package tiles

import (
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/rulesheet/rulesheet/generated/tiledata"
	"github.com/rulesheet/rulesheet/rules/engine"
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

// syntax is how a verb is typed: its words, and what its argument is, if any.
type syntax struct{ words, takes string }

var verbs = [...]syntax{
	land:       {"land", "a tile's id"},
	nextLoop:   {"next loop", ""},
	nextStage:  {"next stage", ""},
	equip:      {"equip", "a drop's number"},
	leave:      {"leave", "a drop's number"},
	open:       {"open", ""},
	claim:      {"claim", ""},
	challenge:  {"challenge", ""},
	hit:        {"hit", ""},
	stand:      {"stand", ""},
	collect:    {"collect", ""},
	rematch:    {"rematch", ""},
	scratch:    {"scratch", "a whole percentage from 1 to 100"},
	wait:       {"wait", "seconds above 0, such as 5 or 0.25"},
	grab:       {"grab", ""},
	catch:      {"catch", "a capsule's number"},
	miss:       {"miss", ""},
	spin:       {"spin", ""},
	closeEvent: {"close", ""},
	done:       {"done", ""},
}

// String is the text that [Parse] reads.
func (a Action) String() string {
	switch {
	case verbs[a.verb].takes == "":
		return a.Verb()
	case a.verb == wait:
		return a.Verb() + " " + seconds(a.arg)
	}
	return a.Verb() + " " + strconv.FormatInt(a.arg, 10)
}

// Parse reads an action, such as "land 141", in any letter case. An error is an
// *engine.Refusal.
func Parse(text string) (Action, error) {
	words := strings.Fields(strings.ToLower(text))
	if len(words) > 1 && words[0] == "next" {
		words = append([]string{"next " + words[1]}, words[2:]...)
	}
	if len(words) == 0 {
		return Action{}, engine.ErrUnknownAction.Because("the action is empty")
	}
	found := slices.IndexFunc(verbs[:], func(s syntax) bool { return s.words == words[0] })
	if found < 0 {
		return Action{}, engine.ErrUnknownAction.Because("%.40q is not an action", words[0])
	}
	action, args := Action{verb: verb(found)}, words[1:]
	if verbs[found].takes == "" {
		if len(args) > 0 {
			return Action{}, engine.ErrBadArgument.Because("%s takes no argument", words[0])
		}
		return action, nil
	}
	var err error
	if len(args) == 1 {
		action.arg, err = parseArg(action.verb, args[0])
	}
	if len(args) != 1 || err != nil {
		return Action{}, badArgument(action.verb)
	}
	return action, nil
}

func badArgument(v verb) error {
	return engine.ErrBadArgument.Because("%s takes %s", verbs[v].words, verbs[v].takes)
}

func parseArg(v verb, text string) (int64, error) {
	switch v {
	case scratch:
		text = strings.TrimSuffix(text, "%")
	case wait:
		whole, fraction, _ := strings.Cut(strings.TrimSuffix(text, "s"), ".")
		if strings.Trim(whole+fraction, "0123456789") != "" {
			return 0, strconv.ErrSyntax
		}
		text = whole + (fraction + "000")[:3]
	}
	return strconv.ParseInt(text, 10, 64)
}

func seconds(millis int64) string {
	if millis <= 0 {
		return "0"
	}
	fraction := strconv.FormatInt(1000+millis%1000, 10)[1:]
	return strconv.FormatInt(millis/1000, 10) + strings.TrimRight("."+fraction, ".0")
}
