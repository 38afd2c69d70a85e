package heroserver

import (
	"slices"
	"strconv"

	"github.com/rulesheet/rulesheet/generated/herodata"
	"github.com/rulesheet/rulesheet/internal/play/web"
	"github.com/rulesheet/rulesheet/rules/heroes"
)

// createCall is the one call that needs no token.
const createCall = "Role_Create"

// runFunc is a call with its arguments. Its result is sent as JSON.
type runFunc func(*account) (any, error)

// call is one name in the protocol.
type call struct {
	name   string
	number int // 0 for none
	// read returns a body's arguments, and the call with them.
	read func(body []byte) (arguments any, run runFunc, err error)
}

func newCall[In, Out any](name string, number int, do func(*account, In) (Out, error)) call {
	return call{name, number, func(body []byte) (any, runFunc, error) {
		var in In
		err := web.Decode(body, &in)
		return in, func(a *account) (any, error) { return do(a, in) }, err
	}}
}

var playerCalls = []call{
	newCall(createCall, 0, createRole),
	newCall("Role_Info", 0, func(a *account, _ empty) (roleInfo, error) { return newRoleInfo(a), nil }),
	newCall("Role_FinishGuide", 0, finishGuide),
	newCall("Build_Tavern", heroes.ProtocolTavern, openBoxes),
	newCall("Hero_SummonHero", heroes.ProtocolSummon, onHero(func(id herodata.HeroID) heroes.Action {
		return heroes.Summon{Hero: id}
	})),
	newCall("Hero_ExchangeHeroItem", heroes.ProtocolExchange, exchange),
	newCall("Hero_PullBanner", 0, pull),
}

// callsByName has each call under its number too.
func callsByName(withGM bool) map[string]call {
	calls := playerCalls
	if withGM {
		calls = slices.Concat(playerCalls, gmCalls)
	}
	byName := map[string]call{}
	for _, c := range calls {
		byName[c.name] = c
		if c.number != 0 {
			byName[strconv.Itoa(c.number)] = c
		}
	}
	return byName
}

type empty struct{}

func (a *account) do(action heroes.Action) (empty, error) {
	_, err := a.Apply(action)
	return empty{}, err
}

type (
	createRequest struct {
		Civilization herodata.CivilizationID `json:"civilization"`
	}
	createAnswer struct {
		ID    int64  `json:"rid"`
		Token string `json:"token"`
	}
)

func createRole(a *account, in createRequest) (createAnswer, error) {
	token, err := a.create(in.Civilization)
	return createAnswer{a.player.ID, token}, err
}

type guideRequest struct {
	Step int64 `json:"step"`
}

func finishGuide(a *account, in guideRequest) (empty, error) {
	return a.do(heroes.Guide{Step: in.Step})
}

type (
	tavernRequest struct {
		Type     int32  `json:"type"`
		Free     bool   `json:"free"`
		Count    *int64 `json:"count"`
		UseDenar bool   `json:"useDenar"`
	}
	tavernAnswer struct {
		Type   int32      `json:"type"`
		Count  int64      `json:"count"`
		Reward rewardInfo `json:"rewardInfo"`
	}
)

func openBoxes(a *account, in tavernRequest) (tavernAnswer, error) {
	action := heroes.OpenBox{Box: herodata.Box(in.Type), Pay: heroes.PayKey}
	switch {
	case in.Free:
		action.Pay, action.Count = heroes.PayFree, 1 // the only count that it can have, so it need not be given
	case in.UseDenar:
		action.Pay = heroes.PayDenar
	}
	if in.Count != nil {
		action.Count = *in.Count
	}
	result, _, err := heroes.Do(a, action)
	return tavernAnswer{in.Type, action.Count, newRewardInfo(result.Reward)}, err
}

type heroRequest struct {
	Hero *herodata.HeroID `json:"heroId"`
}

// id is 0 for a missing one, as the engine takes it. An id that is given as 0 is no hero's.
func (in heroRequest) id() (herodata.HeroID, error) {
	switch {
	case in.Hero == nil:
		return 0, nil
	case *in.Hero == 0:
		return 0, heroes.ErrConfig.Because("there is no hero 0")
	}
	return *in.Hero, nil
}

// onHero is a call that names a hero, and answers {}.
func onHero(action func(herodata.HeroID) heroes.Action) func(*account, heroRequest) (empty, error) {
	return func(a *account, in heroRequest) (empty, error) {
		id, err := in.id()
		if err != nil {
			return empty{}, err
		}
		return a.do(action(id))
	}
}

type (
	exchangeRequest struct {
		Hero  *herodata.HeroID `json:"heroId"`
		Count int64            `json:"itemNum"`
	}
	exchangeAnswer struct {
		Result bool `json:"result"`
	}
)

func exchange(a *account, in exchangeRequest) (exchangeAnswer, error) {
	id, err := heroRequest{in.Hero}.id()
	if err == nil {
		_, err = a.Apply(heroes.Exchange{Hero: id, Count: in.Count})
	}
	return exchangeAnswer{Result: true}, err
}

type (
	pullRequest struct {
		Banner herodata.BannerID `json:"bannerId"`
		Count  int64             `json:"count"`
	}
	pullAnswer struct {
		Draws  []heroes.Draw `json:"draws"`
		Reward rewardInfo    `json:"rewardInfo"`
	}
)

func pull(a *account, in pullRequest) (pullAnswer, error) {
	result, _, err := heroes.Do(a, heroes.Pull{Banner: in.Banner, Count: in.Count})
	return pullAnswer{result.Draws, newRewardInfo(result.Reward)}, err
}

// rewardInfo is the protocol's form of a reward, in which every field is always there.
type rewardInfo struct {
	heroes.Wallet
	Package  int64                   `json:"groupId"`
	Items    []heroes.RewardItem     `json:"items"`
	Soldiers []heroes.RewardSoldiers `json:"soldiers"`
	// No kind of node gives a guild's gift.
	GuildGifts [0]empty            `json:"guildGifts"`
	Heroes     []heroes.RewardHero `json:"heros"`
}

func newRewardInfo(r heroes.RewardInfo) rewardInfo {
	return rewardInfo{
		Wallet: r.Wallet, Package: r.Package, Items: notNil(r.Items), Soldiers: notNil(r.Soldiers), Heroes: notNil(r.Heroes),
	}
}

func notNil[T any](list []T) []T {
	if list == nil {
		return []T{}
	}
	return list
}
