package heroserver

import (
	"slices"

	"github.com/rulesheet/rulesheet/generated/herodata"
	"github.com/rulesheet/rulesheet/internal/base/lists"
)

// catalog is the part of the tables that a client shows. Like the project's client target, it has no weight.
type catalog struct {
	Tables        string                   `json:"tables"`
	GM            bool                     `json:"gm"`
	BoxBatch      int64                    `json:"boxBatch"`
	GuideSteps    int64                    `json:"guideSteps"`
	Civilizations []*herodata.Civilization `json:"civilizations"`
	Heroes        []*herodata.Hero         `json:"heroes"`
	Items         []item                   `json:"items"`
	Skills        []*herodata.Skill        `json:"skills"`
	Currencies    []*herodata.Currency     `json:"currencies"`
	Soldiers      []*herodata.Soldier      `json:"soldiers"`
	Banners       []*herodata.Banner       `json:"banners"`
}

type item struct {
	ID   herodata.ItemID `json:"ID"`
	Name string          `json:"name"`
	Rare herodata.Rarity `json:"rare"`
}

func newCatalog(t *herodata.Tables, withGM bool) catalog {
	items := lists.Map(slices.Collect(t.Items.All()), func(row *herodata.Item) item { return item{row.ID, row.Name, row.Rare} })
	return catalog{
		Tables: t.Digest(), GM: withGM, BoxBatch: boxBatch, GuideSteps: t.Config.GuideSteps,
		Civilizations: notNil(slices.Collect(t.Civilizations.All())),
		Heroes:        notNil(slices.Collect(t.Heroes.All())),
		Items:         notNil(items),
		Skills:        notNil(slices.Collect(t.Skills.All())),
		Currencies:    notNil(slices.Collect(t.Currencies.All())),
		Soldiers:      notNil(slices.Collect(t.Soldiers.All())),
		Banners:       notNil(slices.Collect(t.Banners.All())),
	}
}
