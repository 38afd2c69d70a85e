package heroes_test

import (
	"errors"
	"fmt"
	"log"

	"github.com/rulesheet/rulesheet/generated/herodata"
	"github.com/rulesheet/rulesheet/rules/engine"
	"github.com/rulesheet/rulesheet/rules/heroes"
)

// A game server answers three requests of a new player, and logs the bag's changes.
func Example() {
	tables := herodata.Embedded()
	game, err := heroes.New(tables, 7)
	if err != nil {
		log.Fatal(err)
	}
	if _, err := game.Apply(heroes.Create{Civilization: 2}); err != nil {
		log.Fatal(err)
	}

	_, _, err = heroes.Do(game, heroes.Summon{Hero: 1006})
	if refusal, ok := errors.AsType[*engine.Refusal](err); ok {
		fmt.Println(heroes.ProtocolSummon, refusal.Code, refusal.Number)
	}

	box, _, err := heroes.Do(game, heroes.OpenBox{Box: herodata.BoxGold, Pay: heroes.PayFree, Count: 1})
	if err != nil {
		log.Fatal(err)
	}
	for _, won := range box.Reward.Items {
		fmt.Println(heroes.ProtocolTavern, won.Num, tables.Items.MustGet(won.Item).Name)
	}

	hero, events, err := heroes.Do(game, heroes.Summon{Hero: 1006})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(heroes.ProtocolSummon, tables.Heroes.MustGet(hero.HeroID).Name, "at star", hero.Star)
	for _, event := range events {
		if event.Type == heroes.ItemChanged {
			fmt.Println("audit:", event.Reason, event.Item, event.Number)
		}
	}
	// Output:
	// 601 HERO_SUMMON_ITEM_NOT_ENOUGH 3001
	// 407 10 Tomoe Gozen Fragment
	// 407 1 Golden Statue
	// 601 Tomoe Gozen at star 1
	// audit: SUMMON_HERO_COST_ITEM 2006 -10
}
