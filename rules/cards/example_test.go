package cards_test

import (
	"errors"
	"fmt"
	"log"

	"github.com/rulesheet/rulesheet/generated/carddata"
	"github.com/rulesheet/rulesheet/rules/cards"
)

// A host plays a whole game, always with the last legal action and with a restart
// after each one. It logs every bonus with the card that set it off.
func Example() {
	tables := carddata.Embedded()
	match, err := cards.Rules.Start(tables, 21)
	if err != nil {
		log.Fatal(err)
	}
	if _, err := match.Apply(cards.Cast("lightstick")); errors.Is(err, cards.ErrWrongPhase) {
		fmt.Println("refused:", err)
	}
	for legal := match.Game.Legal(); len(legal) > 0; legal = match.Game.Legal() {
		events, err := match.Apply(legal[len(legal)-1])
		if err != nil {
			log.Fatal(err)
		}
		for _, e := range events {
			switch {
			case e.Type == cards.Changed && e.Trigger != "":
				fmt.Printf("%+d %s from %s, set off by %s\n", e.Amount, e.Resource, e.Source, e.Cause)
			case e.Type == cards.Won:
				fmt.Println(match.Game.Name(e.Player), "wins on", e.Reason)
			case e.Type == cards.CutOff:
				fmt.Println("cut off: effect", e.Effect, "of", e.Source)
			}
		}
		match, err = cards.Rules.Resume(tables, match.Save())
		if err != nil {
			log.Fatal(err)
		}
	}
	// Output:
	// refused: setup starts with who goes first: first 1 or first 2 (WRONG_PHASE)
	// +1 trend from stage-drop, set off by chorus
	// +1 trend from stage-drop, set off by final-chorus-bloom
	// +1 trend from stage-drop, set off by final-chorus-bloom
	// Rooftop wins on trend
	// cut off: effect 1 of stage-drop
}
