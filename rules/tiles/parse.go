package tiles

import (
	"slices"
	"strconv"
	"strings"

	"github.com/rulesheet/rulesheet/rules/engine"
)

// syntax is how a verb is typed: its words, and what its argument is, if any.
type syntax struct{ words, takes string }

var verbs = [...]syntax{
	land:       {"land", "a tile's id"},
	nextLoop:   {"next loop", ""},
	nextStage:  {"next stage", ""},
	equip:      {"equip", "a drop's number"},
	leave:      {"leave", "a drop's number"},
	open:       {"open", ""},
	claim:      {"claim", ""},
	challenge:  {"challenge", ""},
	hit:        {"hit", ""},
	stand:      {"stand", ""},
	collect:    {"collect", ""},
	rematch:    {"rematch", ""},
	scratch:    {"scratch", "a whole percentage from 1 to 100"},
	wait:       {"wait", "seconds above 0, such as 5 or 0.25"},
	grab:       {"grab", ""},
	catch:      {"catch", "a capsule's number"},
	miss:       {"miss", ""},
	spin:       {"spin", ""},
	closeEvent: {"close", ""},
	done:       {"done", ""},
}

// String is the text that [Parse] reads.
func (a Action) String() string {
	switch {
	case verbs[a.verb].takes == "":
		return a.Verb()
	case a.verb == wait:
		return a.Verb() + " " + seconds(a.arg)
	}
	return a.Verb() + " " + strconv.FormatInt(a.arg, 10)
}

// Parse reads an action, such as "land 141", in any letter case. An error is an
// *engine.Refusal.
func Parse(text string) (Action, error) {
	words := strings.Fields(strings.ToLower(text))
	if len(words) > 1 && words[0] == "next" {
		words = append([]string{"next " + words[1]}, words[2:]...)
	}
	if len(words) == 0 {
		return Action{}, engine.ErrUnknownAction.Because("the action is empty")
	}
	found := slices.IndexFunc(verbs[:], func(s syntax) bool { return s.words == words[0] })
	if found < 0 {
		return Action{}, engine.ErrUnknownAction.Because("%.40q is not an action", words[0])
	}
	action, args := Action{verb: verb(found)}, words[1:]
	if verbs[found].takes == "" {
		if len(args) > 0 {
			return Action{}, engine.ErrBadArgument.Because("%s takes no argument", words[0])
		}
		return action, nil
	}
	var err error
	if len(args) == 1 {
		action.arg, err = parseArg(action.verb, args[0])
	}
	if len(args) != 1 || err != nil {
		return Action{}, badArgument(action.verb)
	}
	return action, nil
}

func badArgument(v verb) error {
	return engine.ErrBadArgument.Because("%s takes %s", verbs[v].words, verbs[v].takes)
}

func parseArg(v verb, text string) (int64, error) {
	switch v {
	case scratch:
		text = strings.TrimSuffix(text, "%")
	case wait:
		whole, fraction, _ := strings.Cut(strings.TrimSuffix(text, "s"), ".")
		if strings.Trim(whole+fraction, "0123456789") != "" {
			return 0, strconv.ErrSyntax
		}
		text = whole + (fraction + "000")[:3]
	}
	return strconv.ParseInt(text, 10, 64)
}

func seconds(millis int64) string {
	if millis <= 0 {
		return "0"
	}
	fraction := strconv.FormatInt(1000+millis%1000, 10)[1:]
	return strconv.FormatInt(millis/1000, 10) + strings.TrimRight("."+fraction, ".0")
}
