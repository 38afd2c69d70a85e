package report

import (
	"github.com/rulesheet/rulesheet/internal/base/message"
	"github.com/rulesheet/rulesheet/schema"
)

// meaningRules says what each meaning demands of a table's rows, and how it takes them.
var meaningRules = map[string]struct {
	title    message.Text
	describe func(*sentences, *schema.Table)
}{
	"pool":         {message.New("Pool"), (*sentences).pool},
	"ladder":       {message.New("Ladder"), (*sentences).ladder},
	"bands":        {message.New("Bands"), (*sentences).bands},
	"chain":        {message.New("Chain"), (*sentences).chain},
	"pity":         {message.New("Pity"), (*sentences).pity},
	"translations": {message.New("Translations"), (*sentences).translations},
}

func (s *sentences) pool(t *schema.Table) {
	p := t.Pool
	s.when(p.Entries != nil, "Each row is a pool, whose entries are in `{column}`.", nameOf(p.Entries))
	s.when(p.Slot != nil, "An opening makes one draw for each `{column}`.", nameOf(p.Slot))
	s.when(p.Independent, "Each entry is rolled by itself, at its `{column}`{? out of {total}}.", p.Weight.Name, totalText(p))
	s.when(!p.Independent, "A draw picks one entry, by its `{column}`.", p.Weight.Name)
	hasTotal := p.Total != nil && !p.Independent
	s.when(hasTotal && !p.Remainder, "The weights of a draw must add up to {total}.", totalText(p))
	s.when(hasTotal && p.Remainder, "The weights of a draw may add up to at most {total}; the rest is no drop.", totalText(p))
	s.when(p.ZeroShares, "The entries of weight 0 share equally what the others leave.")
	s.when(p.Miss != nil, "`{column}` is the weight of no drop.", nameOf(p.Miss))
	s.when(p.Rolls != nil, "A draw is rolled `{column}` times.", nameOf(p.Rolls))
	s.when(p.FixedRolls > 1, "A draw is rolled {rolls:grouped} times.", p.FixedRolls)
	s.when(p.Distinct, "The rolls of one draw never pick an entry twice, so it needs as many entries as rolls.")
	s.when(p.Sequence, "Negative rolls take the entries in order, each as many times as its weight.")
	s.when(len(p.Outcome) > 0, "An entry wins its {columns:code:and}.", schema.Names(p.Outcome))
	s.when(p.CountMin != nil && p.CountMin == p.CountMax, "`{column}` says how many.", nameOf(p.CountMin))
	s.when(p.CountMin != p.CountMax, "The amount is from `{least}` to `{most}`, each as likely.",
		nameOf(p.CountMin), nameOf(p.CountMax))
	s.when(p.Nest != nil, "An entry whose `{column}` names a group opens that group.", nameOf(p.Nest))
	s.when(p.Nest != nil && !p.Loops, "No group may lead back to itself.")
	s.when(p.Loops, "A group may lead back to itself, as long as an opening ends on average.")
	s.when(p.Through && !p.ThroughOnce, "The odds open a prize that is another pool's group, once for each that is won.")
	s.when(p.ThroughOnce, "The odds open a prize that is another pool's group once, and multiply what it gives by the count.")
	s.when(p.Worth != nil, "One of a prize is worth `{formula}`.", p.WorthText)
}

func totalText(p *schema.Pool) string {
	if p.Total == nil {
		return ""
	}
	return weightText(p, *p.Total)
}

func (s *sentences) ladder(t *schema.Table) {
	l := t.Ladder
	s.say("`{step}` must count up by 1, with none missing or repeated.", l.Step.Name)
	s.when(l.Strict, "`{threshold}` must rise at each step.", l.Threshold.Name)
	s.when(!l.Strict, "`{threshold}` may stay the same from one step to the next, but never fall.", l.Threshold.Name)
	s.when(l.Growing, "Each rise must be at least as large as the one before.")
}

func (s *sentences) bands(t *schema.Table) {
	b := t.Bands
	s.when(b.Exclusive, "A band runs from its `{from}` to just before its `{to}`.", b.From.Name, b.To.Name)
	s.when(!b.Exclusive, "A band runs from its `{from}` to its `{to}`, and holds both.", b.From.Name, b.To.Name)
	s.when(b.Gaps, "A value may have no band.")
	s.when(!b.Gaps, "There may be no gap between two bands.")
	s.when(b.Overlaps, "A value may have several bands.")
	s.when(!b.Overlaps, "No two bands may overlap.")
	if b.Covers == nil {
		return
	}
	from, to := localText(t, b.From.Type, b.Covers[0]), localText(t, b.To.Type, b.Covers[1])
	switch {
	case from == "" && to == "":
		s.say("The bands must cover every value.")
	case to == "":
		s.say("The bands must cover every value from {from} up.", from)
	case b.Exclusive:
		s.say("The bands must cover every value{? from {from} that is} below {to}.", from, to)
	default:
		s.say("The bands must cover every value{? from {from}} up to {to}.", from, to)
	}
}

func (s *sentences) chain(t *schema.Table) {
	c := t.Chain
	s.say("`{step}` must count up by 1, with none missing or repeated.", c.Step.Name)
	s.say("A try passes at its `{chance}`, and then leads to the next step.", c.Chance.Name)
	s.when(c.Fallback == nil, "A failure ends the run.")
	s.when(c.Fallback != nil, "A failure leads to the step in `{column}`, or ends the run if that is blank.", nameOf(c.Fallback))
	s.when(c.Fallback != nil, "No run may be stuck for ever.")
}

func (s *sentences) pity(t *schema.Table) {
	p := t.Pity
	s.say("A pull hits at the chance in `{base}`, and the pull in `{hard}` always does.", p.Base.Name, p.Hard.Name)
	s.when(p.SoftFrom != nil, "From the pull in `{from}` on, which may not be after `{hard}`, each pull adds `{step}` to the chance.",
		nameOf(p.SoftFrom), p.Hard.Name, nameOf(p.SoftStep))
	s.when(p.Featured != nil, "`{column}` is the share of hits that are the featured prize.", nameOf(p.Featured))
	s.when(p.Guarantee != nil, "`{column}` is the most hits that it can take to win the featured prize.", nameOf(p.Guarantee))
}

func (s *sentences) translations(t *schema.Table) {
	s.say("The text in `{source}` is translated in {columns:code:and}.",
		t.Translations.Source.Name, schema.Names(t.Translations.Into))
	s.say("A translation must keep the placeholders of its text.")
}
