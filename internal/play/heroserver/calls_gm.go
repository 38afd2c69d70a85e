package heroserver

import (
	"github.com/rulesheet/rulesheet/generated/herodata"
	"github.com/rulesheet/rulesheet/rules/heroes"
)

// gmCalls exist only with --gm.
var gmCalls = []call{
	newCall("GM_SkipTime", 0, skipTime),
	newCall("GM_Reward", 0, reward),
	newCall("GM_SetTavern", 0, func(a *account, in levelRequest) (empty, error) { return a.do(heroes.SetTavern(in)) }),
	newCall("GM_AddItem", 0, func(a *account, in itemRequest) (empty, error) { return a.do(heroes.GMItem(in)) }),
	newCall("GM_AddDenar", 0, func(a *account, in denarRequest) (empty, error) { return a.do(heroes.GMDenar(in)) }),
	newCall("GM_AddAllHeroes", 0, func(a *account, _ empty) (empty, error) { return a.do(heroes.GMAll{}) }),
	newCall("GM_AddHero", 0, onHero(func(id herodata.HeroID) heroes.Action { return heroes.GMHero{Hero: id} })),
	newCall("GM_RestoreHero", 0, onHero(func(id herodata.HeroID) heroes.Action { return heroes.GMRestore{Hero: id} })),
	newCall("GM_RaiseSkills", 0, onHero(func(id herodata.HeroID) heroes.Action { return heroes.GMSkills{Hero: id} })),
}

type (
	skipRequest struct {
		Seconds int64 `json:"seconds"`
	}
	rewardRequest struct {
		Package int64 `json:"groupId"`
	}
	rewardAnswer struct {
		Reward rewardInfo `json:"rewardInfo"`
	}
	levelRequest struct {
		Level herodata.TavernLevelID `json:"level"`
	}
	itemRequest struct {
		Item  herodata.ItemID `json:"itemId"`
		Count int64           `json:"itemNum"`
	}
	denarRequest struct {
		Count int64 `json:"denar"`
	}
)

// skipTime puts this player ahead of the real clock for good.
func skipTime(a *account, in skipRequest) (empty, error) {
	_, err := a.Apply(heroes.Wait{For: duration(in.Seconds)})
	if err == nil {
		a.player.Skipped += in.Seconds
	}
	return empty{}, err
}

func reward(a *account, in rewardRequest) (rewardAnswer, error) {
	result, _, err := heroes.Do(a, heroes.Reward(in))
	return rewardAnswer{newRewardInfo(result)}, err
}
