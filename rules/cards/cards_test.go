package cards_test

import (
	"slices"
	"testing"

	"github.com/rulesheet/rulesheet/generated/carddata"
	"github.com/rulesheet/rulesheet/rules/cards"
)

var tables = carddata.Embedded()

func holding(hand ...carddata.CardID) func(me, them *cards.Player) {
	return func(me, _ *cards.Player) { me.Hand = hand }
}

func TestTypesAndCosts(t *testing.T) {
	for id, c := range map[carddata.CardID]struct {
		name, kind, target string
		cost               int64
	}{
		stage: {"Stage Drop", "Scene", "", 2}, lightstick: {"Lightstick", "Fandom", "", 0},
		spark: {"Encore Spark", "Hex Line", chorus, 3}, bloom: {"Final Chorus Bloom", "Encore", "", 5},
		chorus: {"Chorus", "Hex Line", "", 2},
	} {
		card := tables.Cards.MustGet(id)
		want(t, "name and type", []string{card.Name, card.TypeRow(tables).Name}, []string{c.name, c.kind})
		bothSeats(t, tables, func(me, _ *cards.Player) { me.Hand, me.Discard = ids{id}, ids{chorus} }, func(t *table) {
			t.play("cast " + string(id) + " " + c.target)
			want(t, c.name+" paid at once", 20-t.me().Fandom, c.cost)
		})
	}
}

func TestLightstickGivesThreeFandom(t *testing.T) {
	bothSeats(t, tables, holding(lightstick), func(t *table) {
		t.resolve(lightstick)
		want(t, "Fandom", []int64{t.me().Fandom, t.them().Fandom}, []int64{23, 20})
		want(t, "discard", t.me().Discard, ids{lightstick})
	})
}

func TestChorusGainsTrend(t *testing.T) {
	bothSeats(t, tables, holding(chorus), func(t *table) {
		t.resolve(chorus)
		want(t, "Trend", []int64{t.me().Trend, t.them().Trend}, []int64{1, 0})
	})
}

func TestSparkReturnsItsTargetAndThenGainsTwoTrend(t *testing.T) {
	bothSeats(t, tables, func(me, _ *cards.Player) { me.Hand, me.Discard = ids{spark}, ids{bloom, chorus, bloom} }, func(t *table) {
		t.play("cast "+spark+" "+bloom, "pass")
		want(t, "discard before it resolves", t.me().Discard, ids{bloom, chorus, bloom})
		t.events = nil
		t.play("pass")
		want(t, "hand", t.me().Hand, ids{bloom})
		want(t, "discard", t.me().Discard, ids{bloom, chorus, spark})
		want(t, "Trend", t.me().Trend, 2)
		want(t, "casts, of which a return is none", t.me().Casts, ids{spark})
		want(t, "order", []cards.EventType{t.events[2].Type, t.events[3].Type}, []cards.EventType{cards.Returned, cards.Changed})
	})
}

func TestSparkFizzlesWithoutItsTargetAndStillCounts(t *testing.T) {
	arrange := func(me, _ *cards.Player) {
		me.Hand, me.Discard, me.InPlay = ids{spark, "snatch", bloom}, ids{lightstick, chorus}, ids{stage}
	}
	bothSeats(t, withOddCards(t), arrange, func(t *table) {
		t.play("cast "+spark+" "+lightstick, "pass")
		t.resolve("snatch " + lightstick)
		t.play("pass", "pass")
		want(t, "fizzled", len(t.told(cards.Fizzled)), 1)
		want(t, "Trend", t.me().Trend, 0)
		want(t, "hand", t.me().Hand, ids{bloom, lightstick})
		want(t, "discard", t.me().Discard, ids{chorus, "snatch", spark})
		t.resolve(bloom)
		want(t, "Trend, with Stage Drop still unused", t.me().Trend, 7)
		want(t, "damage, with the fizzled card one of three casts", len(t.game.State().Pending()), 1)
	})
}

func TestACounteredCardDoesNothingAndStillCounts(t *testing.T) {
	arrange := func(me, them *cards.Player) {
		me.Hand, me.InPlay, them.Hand = ids{chorus, lightstick, bloom}, ids{stage}, ids{counter}
	}
	bothSeats(t, tables, arrange, func(t *table) {
		t.play("cast " + chorus)
		t.resolve(counter)
		want(t, "Trend", t.me().Trend, 0)
		want(t, "stack", len(t.game.State().Stack), 0)
		want(t, "discards", []ids{t.me().Discard, t.them().Discard}, []ids{{chorus}, {counter}})
		t.resolve(lightstick, bloom)
		want(t, "Trend, with Stage Drop still unused", t.me().Trend, 7)
		want(t, "damage, with the countered card one of three casts", len(t.game.State().Pending()), 1)
	})
}

func TestCounterTakesOnlyTheTopCard(t *testing.T) {
	bothSeats(t, tables, func(me, them *cards.Player) { me.Hand, them.Hand = ids{chorus, counter}, ids{counter} }, func(t *table) {
		t.play("cast "+chorus, "cast "+counter)
		t.resolve(counter)
		want(t, "stack", t.game.State().Stack, []cards.Spell{{Card: chorus, Player: t.seat}})
		t.play("pass", "pass")
		want(t, "Trend", t.me().Trend, 1)
	})
}

func TestBloomDealsDamageFromTheThirdCastEvent(t *testing.T) {
	for earlier, damage := range []int64{0, 0, 3, 3} {
		// The earlier casts are all of one card, so counting different cards would fail.
		bothSeats(t, tables, holding(lightstick, lightstick, lightstick, bloom), func(t *table) {
			t.resolve(slices.Repeat([]string{lightstick}, earlier)...)
			t.resolve(bloom)
			want(t, "Trend", t.me().Trend, 5)
			want(t, "casts", len(t.me().Casts), earlier+1)
			want(t, "Composure at first", t.them().Composure, 20)
			t.play("pass", "pass")
			want(t, "Composure", []int64{t.me().Composure, t.them().Composure}, []int64{20, 20 - damage})
		})
	}
}

func TestOneCopyCastTwiceIsTwoCastEvents(t *testing.T) {
	bothSeats(t, tables, holding(lightstick, bloom), func(t *table) {
		t.resolve(lightstick)
		state := t.game.State()
		me := &state.Players[t.seat-1]
		me.Hand, me.Discard = append(me.Hand, lightstick), nil
		t.restore(tables, state)
		t.resolve(lightstick, bloom)
		want(t, "casts", t.me().Casts, ids{lightstick, lightstick, bloom})
		want(t, "pending", t.game.State().Pending(),
			[]cards.Damage{{Origin: cards.Origin{Source: bloom}, Player: t.seat.Other(), Amount: 3}})
	})
}

func TestTheOpponentsCastsDoNotCountForBloom(t *testing.T) {
	bothSeats(t, tables, func(me, them *cards.Player) { me.Hand, them.Hand = ids{chorus, bloom}, ids{counter} }, func(t *table) {
		t.play("cast " + chorus)
		t.resolve(counter, bloom)
		want(t, "casts of both", len(t.me().Casts)+len(t.them().Casts), 3)
		want(t, "pending", len(t.game.State().Pending()), 0)
	})
}

func TestEarlierTurnsCastsDoNotCountForBloom(t *testing.T) {
	bothSeats(t, tables, holding(lightstick, lightstick, bloom), func(t *table) {
		t.resolve(lightstick, lightstick)
		t.passTurn()
		t.passTurn()
		t.resolve(bloom)
		want(t, "casts", t.me().Casts, ids{bloom})
		want(t, "pending", len(t.game.State().Pending()), 0)
	})
}
