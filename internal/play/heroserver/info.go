package heroserver

import (
	"slices"
	"time"

	"github.com/rulesheet/rulesheet/generated/herodata"
	"github.com/rulesheet/rulesheet/internal/play/heroplay"
	"github.com/rulesheet/rulesheet/rules/heroes"
)

// boxBatch is the batch of boxes that the page offers.
const boxBatch = 10

// roleInfo is the answer to Role_Info: all that a client needs to draw a player, so that it need know no rule.
type roleInfo struct {
	ID     int64         `json:"rid"`
	Tables string        `json:"tables"`
	State  heroplay.View `json:"state"`
	// Preview is what each box shows that it may hold.
	Preview map[herodata.Box][]preview `json:"preview"`
	Banners []bannerInfo               `json:"banners"`
	// Legal has a player's actions that would be accepted now, as the terminal takes them.
	Legal []string `json:"legal"`
	// NextGuideStep is 0 when all are finished.
	NextGuideStep int64 `json:"nextGuideStep"`
	NextDayIn     int64 `json:"nextDayIn"`
}

type preview struct {
	Type     herodata.RewardType `json:"type"`
	TypeData int64               `json:"typeData"`
}

type bannerInfo struct {
	ID herodata.BannerID `json:"bannerId"`
	// OpensIn and EndsIn are in seconds, and 0 once that time has come.
	OpensIn int64 `json:"opensIn"`
	EndsIn  int64 `json:"endsIn"`
	Misses  int64 `json:"misses"`
	// Chance is that of a hit with the next pull.
	Chance float64 `json:"chance"`
}

func newRoleInfo(a *account) roleInfo {
	info := roleInfo{
		ID: a.player.ID, Tables: a.tables.Digest(), State: heroplay.NewView(a.game), Legal: legal(a.game),
		Preview: map[herodata.Box][]preview{}, Banners: []bannerInfo{}, NextDayIn: int64(a.game.UntilTomorrow() / time.Second),
	}
	info.State.Civilization = a.missing.civilization
	for _, box := range herodata.BoxValues() {
		info.Preview[box] = []preview{}
		for row := range a.tables.TavernRank.ByGroup(box) {
			info.Preview[box] = append(info.Preview[box], preview{row.Type, row.TypeData})
		}
	}
	until := func(moment time.Time) int64 { return max(moment.Unix()-info.State.Now, 0) }
	for row := range a.tables.Banners.All() {
		pity, _ := a.tables.Banners.Pity(row.ID)
		misses := a.game.Misses(row.ID)
		chance, _ := pity.Rate(misses + 1).Float64()
		info.Banners = append(info.Banners, bannerInfo{row.ID, until(row.Start), until(row.End), misses, chance})
	}
	for step := a.tables.Config.GuideSteps; step > 0; step-- {
		if _, finished := slices.BinarySearch(info.State.GuideSteps, step); !finished {
			info.NextGuideStep = step
		}
	}
	return info
}

func legal(game *heroes.Game) []string {
	texts := []string{}
	for _, action := range game.Legal() {
		switch action := action.(type) {
		case heroes.Summon, heroes.Exchange, heroes.Pull:
			texts = append(texts, action.String())
		case heroes.OpenBox:
			texts = append(texts, action.String())
			action.Count = boxBatch
			if game.Check(action) == nil {
				texts = append(texts, action.String())
			}
		}
	}
	return texts
}
