package cards_test

import (
	"fmt"
	"testing"

	"github.com/rulesheet/rulesheet/rules/cards"
)

func (t *table) cutOff() (effects []string) {
	for _, e := range t.told(cards.CutOff) {
		effects = append(effects, fmt.Sprint(e.Source, " ", e.Effect, " ", e.Cause))
	}
	return effects
}

func TestBloomWinsInTheMiddleOfItsEffects(t *testing.T) {
	const bonus1, bonus2, damage = stage + " 1 " + bloom, stage + " 2 " + bloom, bloom + " 2 "
	for _, c := range []struct {
		trend  int64
		source string
		cutOff []string
	}{
		{5, bloom, []string{bonus1, bonus2, damage}},
		{4, stage, []string{bonus2, damage}},
		{3, stage, []string{damage}},
	} {
		arrange := func(me, _ *cards.Player) {
			me.Trend, me.InPlay, me.Hand = c.trend, ids{stage}, ids{lightstick, lightstick, bloom, counter}
		}
		bothSeats(t, tables, arrange, func(t *table) {
			t.resolve(lightstick, lightstick, bloom)
			state := t.game.State()
			want(t, "winner", state.Winner, t.seat)
			want(t, "the winning gain", string(t.told(cards.Won)[0].Source), c.source)
			want(t, "Trend", t.me().Trend, 10)
			want(t, "bonuses delivered", int64(len(t.bonuses())), 5-c.trend)
			want(t, "cut off", t.cutOff(), c.cutOff)
			want(t, "Composure and pending", []int64{t.them().Composure, int64(len(state.Pending()))}, []int64{20, 0})
			want(t, "stack", []int{len(state.Stack), len(t.me().Discard)}, []int{1, 2})
			want(t, "frames", state.Stack[0].Frames, []cards.Frame{
				{Origin: cards.Origin{Source: bloom}, Player: t.seat, Done: 1},
				{Origin: cards.Origin{Source: stage, Trigger: "stage-bonus", Cause: bloom}, Player: t.seat, Done: 5 - c.trend},
			})
			want(t, "legal", t.game.Legal(), nil)
			t.refuses("pass", cards.ErrGameOver)
			t.refuses("cast "+counter, cards.ErrGameOver)
		})
	}
}

func TestWhatWouldNotHaveHappenedIsNotCutOff(t *testing.T) {
	bothSeats(t, tables, func(me, _ *cards.Player) { me.Trend, me.InPlay, me.Hand = 3, ids{stage}, ids{chorus, bloom} },
		func(t *table) {
			t.resolve(chorus, bloom)
			want(t, "winner", t.game.Progress().Winner, t.seat)
			want(t, "cut off, with Stage Drop used and two casts", t.cutOff(), nil)
		})
}

func TestDamageWinsAtNoComposure(t *testing.T) {
	arrange := func(me, them *cards.Player) { me.Hand, me.Casts, them.Composure = ids{bloom}, ids{chorus, chorus}, 2 }
	bothSeats(t, tables, arrange, func(t *table) {
		t.resolve(bloom)
		want(t, "winner while it is pending", t.game.Progress().Winner, 0)
		t.play("pass", "pass")
		want(t, "won", t.told(cards.Won), []cards.Event{{Type: cards.Won, Player: t.seat, Reason: cards.ByComposure,
			Origin: cards.Origin{Source: bloom}}})
		want(t, "Composure", t.them().Composure, 0)
	})
}

func TestAResponseThatWinsCutsOffTheCardsUnderIt(t *testing.T) {
	odd := withOddCards(t)
	arrange := func(me, them *cards.Player) {
		me.Hand, me.Casts, me.Composure, them.Hand = ids{bloom}, ids{chorus, chorus}, 1, ids{"jab"}
	}
	for passes, cutOff := range map[int][]string{0: {"jab 2 ", bloom + " 1 ", bloom + " 2 "}, 3: {"jab 2 ", bloom + " 2 "}} {
		bothSeats(t, odd, arrange, func(t *table) {
			t.play("cast " + bloom)
			for range passes {
				t.play("pass")
			}
			t.resolve("jab")
			t.play("pass", "pass")
			want(t, "winner", t.game.Progress().Winner, t.seat.Other())
			want(t, "cut off", t.cutOff(), cutOff)
		})
	}
}

func TestDrawingFromAnEmptyDeckLoses(t *testing.T) {
	empty := func(_, them *cards.Player) { them.Deck = nil }
	bothSeats(t, tables, empty, func(t *table) {
		t.passTurn()
		want(t, "won", t.told(cards.Won), []cards.Event{{Type: cards.Won, Player: t.seat, Reason: cards.ByEmptyDeck}})
	})
	bothSeats(t, suite.Edited(t, ".", cell("settings", "empty_deck_loses,yes", "empty_deck_loses,no")), empty, func(t *table) {
		t.passTurn()
		want(t, "winner, with the rule switched off", t.game.Progress().Winner, 0)
	})
}
