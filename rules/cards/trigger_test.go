package cards_test

import (
	"testing"

	"github.com/rulesheet/rulesheet/generated/carddata"
	"github.com/rulesheet/rulesheet/rules/cards"
)

func onStage(hand ...carddata.CardID) func(me, them *cards.Player) {
	return func(me, _ *cards.Player) { me.Hand, me.InPlay, me.Discard = hand, ids{stage}, ids{lightstick} }
}

// bonuses are the events in which a trigger changed a resource.
func (t *table) bonuses() (all []cards.Event) {
	for _, e := range t.told(cards.Changed) {
		if e.Trigger != "" {
			all = append(all, e)
		}
	}
	return all
}

func (t *table) bonus(cause carddata.CardID, total int64) cards.Event {
	return cards.Event{
		Type: cards.Changed, Player: t.seat, Resource: carddata.ResourceTrend, Amount: 1, Total: total,
		Origin: cards.Origin{Source: stage, Trigger: "stage-bonus", Cause: cause},
	}
}

func TestStageDropStaysInPlayAndGivesNothingOnEntering(t *testing.T) {
	bothSeats(t, tables, holding(stage), func(t *table) {
		t.resolve(stage)
		want(t, "Trend", t.me().Trend, 0)
		t.passTurn()
		t.passTurn()
		want(t, "in play and discard", []ids{t.me().InPlay, t.me().Discard}, []ids{{stage}, {}})
	})
}

func TestAHexLineEarnsOneBonusThatNamesBothCards(t *testing.T) {
	bothSeats(t, tables, onStage(spark), func(t *table) {
		t.resolve(spark + " " + lightstick)
		want(t, "bonuses", t.bonuses(), []cards.Event{t.bonus(spark, 3)})
	})
}

func TestAnEncoreEarnsTwoBonusesWithNoPassBetween(t *testing.T) {
	bothSeats(t, tables, onStage(bloom), func(t *table) {
		t.resolve(bloom)
		want(t, "bonuses", t.bonuses(), []cards.Event{t.bonus(bloom, 6), t.bonus(bloom, 7)})
		want(t, "stack", len(t.game.State().Stack), 0)
	})
}

func TestStageDropWorksOnceInEachTurn(t *testing.T) {
	bothSeats(t, tables, onStage(chorus, chorus, chorus), func(t *table) {
		t.resolve(chorus, chorus)
		want(t, "Trend after a second gain", t.me().Trend, 3)
		t.passTurn()
		want(t, "uses in the opponent's turn", len(t.me().Used), 0)
		t.passTurn()
		t.resolve(chorus)
		want(t, "bonuses", t.bonuses(), []cards.Event{t.bonus(chorus, 2), t.bonus(chorus, 5)})
	})
}

func TestWhatDoesNotUseStageDropUp(t *testing.T) {
	odd := withOddCards(t)
	cast := func(card string) func(*table) { return func(t *table) { t.resolve(card) } }
	for name, c := range map[string]struct {
		do    func(*table)
		trend int64 // from 1
	}{
		"the opponent's gain":  {cast("gift"), 1},
		"other resources":      {cast("calm"), 1},
		"a loss":               {cast("flop"), 0},
		"a change of zero":     {cast("shrug"), 1},
		"a gain with no cause": {func(t *table) { t.game.Grant(t.seat, carddata.ResourceTrend, 1) }, 2},
		"a Fandom cause":       {cast("chant"), 2},
		"a Scene cause":        {cast("banner"), 2},
	} {
		arrange := func(me, _ *cards.Player) {
			me.Trend, me.InPlay, me.Hand = 1, ids{stage}, ids{"gift", "calm", "flop", "shrug", "chant", "banner", bloom}
		}
		t.Run(name, func(t *testing.T) {
			bothSeats(t, odd, arrange, func(t *table) {
				c.do(t)
				want(t, "Trend and uses", []int64{t.me().Trend, int64(len(t.me().Used))}, []int64{c.trend, 0})
				t.resolve(bloom)
				want(t, "Trend after Bloom", t.me().Trend, c.trend+7)
			})
		})
	}
}

func TestTheOpponentsOwnCardDoesNotSetStageDropOff(t *testing.T) {
	bothSeats(t, tables, func(me, them *cards.Player) { me.Hand, them.InPlay = ids{bloom}, ids{stage} }, func(t *table) {
		t.resolve(bloom)
		want(t, "Trend and uses", []int64{t.me().Trend, t.them().Trend, int64(len(t.them().Used))}, []int64{5, 0, 0})
	})
}

// With no limit a turn, and Scenes among its causes, nothing else could stop it.
var unbridled = cell("triggers", "hex-line|encore,1", "hex-line|encore|scene,")

func TestItsOwnBonusNeverSetsStageDropOff(t *testing.T) {
	for _, tables := range []*carddata.Tables{tables, suite.Edited(t, ".", unbridled)} {
		bothSeats(t, tables, onStage(chorus), func(t *table) {
			t.resolve(chorus)
			want(t, "Trend", t.me().Trend, 2)
			want(t, "triggers reached", len(t.told(cards.Triggered))+len(t.told(cards.Spent)), 1)
		})
	}
}

func TestEachCopyInPlayHasItsOwnLimit(t *testing.T) {
	bothSeats(t, tables, func(me, _ *cards.Player) { me.Hand, me.InPlay = ids{chorus, chorus}, ids{stage, stage} }, func(t *table) {
		t.resolve(chorus, chorus)
		want(t, "bonuses", t.bonuses(), []cards.Event{t.bonus(chorus, 2), t.bonus(chorus, 3)})
	})
}

func TestTriggersThatSetEachOtherOffStopAtTheLimit(t *testing.T) {
	endless := suite.Edited(t, ".", unbridled, cell("settings", "winning_trend,10", "winning_trend,1000000000"))
	bothSeats(t, endless, func(me, _ *cards.Player) { me.Hand, me.InPlay = ids{chorus, chorus}, ids{stage, stage} }, func(t *table) {
		t.resolve(chorus)
		want(t, "Trend", t.me().Trend, 1+100)
		want(t, "some were stopped", len(t.told(cards.Stopped)) > 0, true)
		t.resolve(chorus)
		want(t, "Trend, with the limit fresh for the next cast", t.me().Trend, 2*(1+100))
	})
}

func TestALoopThroughPendingDamageStopsToo(t *testing.T) {
	endless := suite.Edited(t, ".", unbridled,
		cell("effects", "stage-bonus,gain,trend:1,,high", "stage-bonus,damage,1,,high"),
		cell("effects", "trend:1,from-encore", "trend:1,"), cell("conditions", "from-encore,caused_by,encore,high,\n", ""),
		cell("settings", "trigger_limit,100", "trigger_limit,4"))
	bothSeats(t, endless, func(me, _ *cards.Player) { me.Hand, me.InPlay = ids{chorus}, ids{stage, stage} }, func(t *table) {
		t.resolve(chorus)
		for range 4 {
			t.play("pass", "pass")
		}
		want(t, "Composure and stack", []int64{t.them().Composure, int64(len(t.game.State().Stack))}, []int64{16, 0})
	})
}

func TestATriggersDamageHoldsBackTheRestOfTheCard(t *testing.T) {
	arrange := func(me, them *cards.Player) {
		me.Hand, me.InPlay, me.Casts, them.InPlay = ids{bloom}, ids{stage}, ids{chorus, chorus}, ids{"heckler"}
	}
	bothSeats(t, withOddCards(t), arrange, func(t *table) {
		t.resolve(bloom)
		want(t, "Trend, since the turn's player's triggers come first", t.me().Trend, 7)
		heckle := cards.Origin{Source: "heckler", Trigger: "heckle", Cause: bloom}
		want(t, "pending", t.game.State().Pending(), []cards.Damage{{Origin: heckle, Player: t.seat, Amount: 2}})
		t.play("pass", "pass")
		want(t, "Composure", []int64{t.me().Composure, t.them().Composure}, []int64{18, 20})
		t.play("pass", "pass")
		want(t, "Composure at last", []int64{t.me().Composure, t.them().Composure}, []int64{18, 17})
	})
}
