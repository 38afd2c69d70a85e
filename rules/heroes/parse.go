package heroes

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/rulesheet/rulesheet/generated/herodata"
	"github.com/rulesheet/rulesheet/rules/engine"
)

// form is how an action is typed.
type form struct {
	name, takes string
	read        func(*arguments) Action
}

var forms = []form{
	{"create", "CIVILIZATION", func(a *arguments) Action { return Create{herodata.CivilizationID(a.number())} }},
	{"summon", "HERO", func(a *arguments) Action { return Summon{a.hero()} }},
	{"exchange", "HERO COUNT", func(a *arguments) Action { return Exchange{a.hero(), a.number()} }},
	{"open", "silver|gold free|key|denar COUNT", func(a *arguments) Action { return OpenBox{a.box(), a.payment(), a.number()} }},
	{"reward", "PACKAGE", func(a *arguments) Action { return Reward{a.number()} }},
	{"guide", "STEP", func(a *arguments) Action { return Guide{a.number()} }},
	{"pull", "BANNER COUNT", func(a *arguments) Action { return Pull{herodata.BannerID(a.number()), a.number()} }},
	{"wait", "DURATION", func(a *arguments) Action { return Wait{a.duration()} }},
	{"tavern", "LEVEL", func(a *arguments) Action { return SetTavern{herodata.TavernLevelID(a.number())} }},
	{"gm hero", "HERO", func(a *arguments) Action { return GMHero{a.hero()} }},
	{"gm all", "", func(*arguments) Action { return GMAll{} }},
	{"gm restore", "HERO", func(a *arguments) Action { return GMRestore{a.hero()} }},
	{"gm skills", "HERO", func(a *arguments) Action { return GMSkills{a.hero()} }},
	{"gm item", "ITEM COUNT", func(a *arguments) Action { return GMItem{herodata.ItemID(a.number()), a.number()} }},
	{"gm denar", "COUNT", func(a *arguments) Action { return GMDenar{a.number()} }},
}

// Parse reads an action, such as "open gold key 10", in any letter case. An
// error is an *engine.Refusal.
func Parse(text string) (Action, error) {
	fields := strings.Fields(strings.ToLower(text))
	if len(fields) == 0 {
		return nil, engine.ErrUnknownAction.Because("the action is empty")
	}
	name, rest := fields[0], fields[1:]
	if name == "gm" && len(rest) > 0 {
		name, rest = "gm "+rest[0], rest[1:]
	}
	at := slices.IndexFunc(forms, func(f form) bool { return f.name == name })
	if at < 0 {
		return nil, engine.ErrUnknownAction.Because("%.40q is not an action", name)
	}
	args := &arguments{form: forms[at], rest: rest}
	action := args.form.read(args)
	if len(args.rest) > 0 {
		args.fail(engine.ErrBadArgument, args.rest[0], "expected")
	}
	if args.err != nil {
		return nil, args.err
	}
	return action, nil
}

// arguments reads the words after an action's name, and keeps the first fault.
type arguments struct {
	form form
	rest []string
	err  error
}

func (a *arguments) next() (word string) {
	if len(a.rest) > 0 {
		word, a.rest = a.rest[0], a.rest[1:]
	}
	return word
}

func (a *arguments) fail(refusal *engine.Refusal, word, wanted string) {
	fault := fmt.Sprintf("%.40q is not %s", word, wanted)
	if word == "" {
		fault = wanted + " is missing"
	}
	if a.err == nil {
		a.err = refusal.Because("%s; write %s", fault, strings.TrimSpace(a.form.name+" "+a.form.takes))
	}
}

func (a *arguments) number() int64 {
	word := a.next()
	n, err := strconv.ParseInt(word, 10, 64)
	if errors.Is(err, strconv.ErrRange) {
		a.fail(engine.ErrBadArgument, word, "a number that fits in 64 bits")
	} else if err != nil {
		a.fail(engine.ErrBadArgument, word, "a whole number")
	}
	return n
}

func (a *arguments) hero() herodata.HeroID {
	word := a.next()
	id, err := strconv.ParseInt(word, 10, 64)
	if err != nil {
		a.fail(ErrHeroArgument, word, "a hero's id")
	} else if id == 0 && a.err == nil {
		// An action would take a Hero of 0 for a missing id, but the text gave one.
		a.err = noHero(0)
	}
	return herodata.HeroID(id)
}

// box reads a box's name, or its number in the protocol.
func (a *arguments) box() herodata.Box {
	word := a.next()
	for _, box := range herodata.BoxValues() {
		if word == box.String() || word == strconv.Itoa(int(box)) {
			return box
		}
	}
	a.fail(engine.ErrBadArgument, word, "a box")
	return 0
}

func (a *arguments) payment() Payment {
	pay := Payment(a.next())
	if pay != PayFree && pay != PayKey && pay != PayDenar {
		a.fail(engine.ErrBadArgument, string(pay), "a way to pay")
	}
	return pay
}

func (a *arguments) duration() time.Duration {
	word := a.next()
	d, ok := parseDuration(word)
	if !ok {
		a.fail(engine.ErrBadArgument, word, fmt.Sprintf("a time such as 90m, 3d or 1d12h, up to %dd", maxAge/day))
	}
	return d
}

// parseDuration is time.ParseDuration with days, and without signs.
func parseDuration(text string) (time.Duration, bool) {
	days, rest, hasDays := strings.Cut(text, "d")
	if !hasDays {
		days, rest = "0", text
	} else if rest == "" {
		rest = "0s"
	}
	asHours, errDays := time.ParseDuration(days + "h")
	d, errRest := time.ParseDuration(rest)
	ok := errDays == nil && errRest == nil && strings.Trim(days, "0123456789.") == "" && !strings.ContainsAny(text, "+-") &&
		asHours <= (math.MaxInt64-d)/24
	return 24*asHours + d, ok
}
