package tiles_test

import (
	"errors"
	"fmt"
	"log"

	"github.com/rulesheet/rulesheet/generated/tiledata"
	"github.com/rulesheet/rulesheet/rules/tiles"
)

// A host lands on the Forge, crashes while the hammer is falling, and finishes
// the challenge from its save.
func Example() {
	tables := tiledata.Embedded()
	match, err := tiles.Rules.Start(tables, 7)
	if err != nil {
		log.Fatal(err)
	}
	play := func(action tiles.Action) {
		events, err := match.Apply(action)
		if errors.Is(err, tiles.ErrAwaitingDone) {
			fmt.Println("a doubled click is refused")
		}
		for _, event := range events {
			switch event.Type {
			case tiles.PieceOffered, tiles.PieceUpgraded, tiles.PieceDestroyed, tiles.GearGained:
				fmt.Println(event.Type, event.Piece.Rarity, event.Piece.Slot)
			}
		}
	}

	play(tiles.Land(137))
	play(tiles.Challenge())
	play(tiles.Challenge())
	save := match.Save()

	match, err = tiles.Rules.Resume(tables, save)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println("legal after the restart:", match.Game.Legal())
	play(tiles.Done())
	play(tiles.Claim())
	// Output:
	// piece_offered Normal belt
	// a doubled click is refused
	// legal after the restart: [done]
	// piece_upgraded Rare belt
	// gear_gained Rare belt
}
