package table_test

import (
	"fmt"
	"math/rand/v2"
	"strings"

	gamedata "github.com/rulesheet/rulesheet/codegen/internal/golden/sample"
	"github.com/rulesheet/rulesheet/codegen/table"
)

func ExampleHolder() {
	live := table.NewHolder(gamedata.Embedded(), gamedata.Load)

	// A game takes the tables once, as it starts.
	game := live.Tables()

	// This file is from `rulesheet export --format snapshot --edition event`.
	if err := live.ReloadFile("../testdata/event.snapshot"); err != nil {
		fmt.Println(err)
	}
	fmt.Println("running game:", game.Items.MustGet(1001).Name)
	fmt.Println("new game:", live.Tables().Items.MustGet(1001).Name)

	// A bad snapshot changes nothing.
	err := live.Reload(strings.NewReader("half a download"))
	fmt.Println("refused:", err != nil, live.Tables().Items.MustGet(1001).Name)
	// Output:
	// running game: Sword
	// new game: Candy cane
	// refused: true Candy cane
}

func ExamplePool_Open() {
	chest, _ := gamedata.Embedded().Drops.Pool("chest")
	for drop := range chest.Open(rand.NewPCG(1, 2)) {
		fmt.Println(drop.Count, drop.Row.Prize)
	}
	// Output:
	// 18 coin
	// 1 herb
}
