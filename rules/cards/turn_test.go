package cards_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/rulesheet/rulesheet/rules/cards"
	"github.com/rulesheet/rulesheet/rules/engine"
)

func dealt(t *testing.T, seat cards.Seat) *table {
	t.Helper()
	game, err := cards.New(tables, 1)
	if err != nil {
		t.Fatal(err)
	}
	return &table{T: t, game: game, seat: seat}
}

func TestSetupIsThreeDecisions(t *testing.T) {
	for _, seat := range []cards.Seat{1, 2} {
		t := dealt(t, seat)
		t.refuses("keep", cards.ErrWrongPhase)
		t.refuses("pass", cards.ErrWrongPhase)
		t.play(cards.First(seat).String())
		t.refuses("first 1", cards.ErrWrongPhase)
		t.refuses("cast "+lightstick, cards.ErrWrongPhase)
		mine, theirs := t.me(), t.them()
		t.play("keep", "mulligan")
		t.refuses("mulligan", cards.ErrWrongPhase)
		want(t, "progress", t.game.Progress(), cards.Progress{Turn: 1, Phase: cards.Main, Active: seat, Priority: seat})
		want(t, "the kept hand and a draw", t.me().Hand, append(mine.Hand, mine.Deck[14]))
		want(t, "the new hand", []int{len(t.them().Hand), len(t.them().Deck)}, []int{5, 15})
		want(t, "it differs", slices.Equal(t.them().Hand, theirs.Hand), false)
		cardsOf := func(p cards.Player) ids { return slices.Sorted(slices.Values(append(p.Deck, p.Hand...))) }
		want(t, "the same cards", cardsOf(t.them()), cardsOf(theirs))
	}
}

func TestATurnRefillsOnlyItsPlayer(t *testing.T) {
	for _, seat := range []cards.Seat{1, 2} {
		t := dealt(t, seat)
		t.play(cards.First(seat).String(), "keep", "keep")
		for _, fandom := range [][]int64{{1, 0}, {1, 1}, {2, 1}, {2, 2}, {3, 2}} {
			want(t, "Fandom", []int64{t.me().Fandom, t.them().Fandom}, fandom)
			t.play("pass", "pass")
			want(t, "phase", t.game.Progress().Phase, cards.End)
			t.play("pass", "pass")
		}
	}
	bothSeats(t, tables, holding(), func(t *table) {
		t.passTurn()
		want(t, "Fandom is set, not added to", []int64{t.me().Fandom, t.them().Fandom}, []int64{20, 10})
	})
}

func TestPriority(t *testing.T) {
	bothSeats(t, tables, holding(chorus), func(t *table) {
		for _, step := range []struct {
			action   string
			priority cards.Seat
			stack    int
		}{{"cast " + chorus, t.seat.Other(), 1}, {"pass", t.seat, 1}, {"pass", t.seat, 0}, {"pass", t.seat.Other(), 0}} {
			t.play(step.action)
			want(t, "priority", t.game.Progress().Priority, step.priority)
			want(t, "stack", len(t.game.State().Stack), step.stack)
		}
	})
}

func TestAResponseInterruptsThePassesThatEndAPhase(t *testing.T) {
	bothSeats(t, withOddCards(t), func(_, them *cards.Player) { them.Hand = ids{"jab"} }, func(t *table) {
		t.play("pass", "pass", "pass")
		t.resolve("jab")
		want(t, "hand, while the damage holds back the draw", len(t.them().Hand), 0)
		t.play("pass", "pass")
		want(t, "hand and Composure", []int64{int64(len(t.them().Hand)), t.me().Composure}, []int64{1, 19})
		want(t, "progress", t.game.Progress(), cards.Progress{Turn: 19, Phase: cards.End, Active: t.seat, Priority: t.seat})
	})
}

func TestPendingDamageKeepsItsCardOnTheStack(t *testing.T) {
	arrange := func(me, them *cards.Player) {
		me.Hand, me.Casts, them.Hand = ids{bloom, chorus}, ids{chorus, chorus}, ids{counter}
	}
	bothSeats(t, tables, arrange, func(t *table) {
		t.resolve(bloom)
		t.refuses("cast "+chorus, cards.ErrStackNotEmpty)
		t.play("pass")
		t.resolve(counter)
		state := t.game.State()
		want(t, "stack and pending", []int{len(state.Stack), len(state.Pending())}, []int{0, 0})
		want(t, "the Trend stays, and the damage is countered", []int64{t.me().Trend, t.them().Composure}, []int64{5, 20})
	})
}

func TestRefusedCasts(t *testing.T) {
	arrange := func(me, them *cards.Player) {
		me.Fandom, me.Hand = 4, ids{bloom, spark, lightstick, lightstick, chorus, counter}
		them.Hand, them.Discard = ids{lightstick}, ids{stage}
	}
	bothSeats(t, tables, arrange, func(t *table) {
		t.refuses("cast "+bloom, cards.ErrCannotPay)
		t.refuses("cast "+stage, cards.ErrNotInHand)
		t.refuses("cast solo", cards.ErrUnknownCard)
		t.refuses("cast "+counter, cards.ErrBadTarget)
		t.refuses("cast "+spark, cards.ErrBadTarget)
		t.refuses("cast "+spark+" "+spark, cards.ErrBadTarget)
		t.play("cast " + lightstick)
		t.refuses("cast "+lightstick, cards.ErrNotYourTurn)
		t.play("pass")
		t.refuses("cast "+lightstick, cards.ErrStackNotEmpty)
		t.play("pass")
		t.refuses("cast "+spark, cards.ErrBadTarget)
		t.refuses("cast "+spark+" "+stage, cards.ErrBadTarget)
		t.refuses("cast "+chorus+" "+lightstick, cards.ErrBadTarget)
		t.play("pass")
		t.refuses("cast "+lightstick, cards.ErrNotYourTurn)
		t.play("pass")
		t.refuses("cast "+lightstick, cards.ErrWrongPhase)
	})
}

func TestTextThatIsNoAction(t *testing.T) {
	tb := dealt(t, 1)
	for _, text := range []string{"first", "first 0", "first 3", "first 1 2", "keep 1", "cast", "cast a b c"} {
		tb.refuses(text, engine.ErrBadArgument)
	}
	tb.refuses("", engine.ErrUnknownAction)
	tb.refuses("dance", engine.ErrUnknownAction)
	for _, action := range []cards.Action{{}, cards.First(3)} {
		if _, err := tb.game.Apply(action); err == nil {
			t.Errorf("%q was applied", action)
		}
	}
	tb.play(" FIRST  2 ", "keep", "keep")
	if _, err := tb.game.Apply(cards.Cast("lightstik")); err == nil || !strings.Contains(err.Error(), "try lightstick (") {
		t.Errorf("got %v", err)
	}
}
