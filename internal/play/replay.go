package play

import (
	"errors"
	"fmt"
	"os"
	"strings"

	"github.com/rulesheet/rulesheet/internal/base/lists"
	"github.com/rulesheet/rulesheet/internal/base/message"
	"github.com/rulesheet/rulesheet/internal/base/termtext"
	"github.com/rulesheet/rulesheet/rules/engine"
)

// Programs are the games that a command offers.
type Programs []Program

// Names lists the games.
func (ps Programs) Names() []string { return lists.Map(ps, Program.Name) }

// Find returns the game of a name.
func (ps Programs) Find(name string) (Program, error) {
	for _, p := range ps {
		if strings.EqualFold(p.Name(), name) {
			return p, nil
		}
	}
	return nil, fmt.Errorf("there is no game %q; the games are %s", name, strings.Join(ps.Names(), ", "))
}

// Replay verifies the trace in a file and shows where it leads.
func (ps Programs) Replay(console Console, options Options, path string) error {
	data, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	trace, err := engine.DecodeTrace(data)
	if err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	program, err := ps.Find(trace.Game)
	if err == nil {
		err = program.replay(console, options, trace)
	}
	if errors.Is(err, engine.ErrOtherTables) {
		return fmt.Errorf("%s: %w; give a snapshot of its own tables with --tables", path, err)
	} else if err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	return nil
}

// replay verifies the trace before it prints anything, so that no story is told
// of one that turns out false. A game is deterministic, so the second time
// through refuses nothing.
func (p *program[T, G, S, A, E]) replay(console Console, options Options, whole engine.Trace) error {
	trace := whole
	if until := options.Until; until != nil {
		if *until > len(whole.Actions) {
			return CallError{message.Error("--until is {until}, but the trace has {actions:# action|# actions}", *until, whole.Actions)}
		}
		trace = whole.Prefix(*until)
	}
	tables, err := p.tables(options.Tables)
	if err != nil {
		return err
	}
	if _, err := p.rules.Replay(tables, trace); err != nil {
		return err
	}
	match, _ := p.rules.Replay(tables, trace.Prefix(0))
	if options.JSON {
		var last string
		var events []E
		for _, last = range trace.Actions {
			events, _ = match.Play(last)
		}
		return p.printLine(console, match, last, events, nil)
	}
	return console.print(title(trace) + "\n\n" + p.narrate(match, trace.Actions) + "\n" + verdict(trace, whole))
}

// narrate tells each decision, what followed and the figures that it changed.
func (p *program[T, G, S, A, E]) narrate(match *engine.Match[G, S, A, E], actions []string) string {
	const indent = "      "
	var b strings.Builder
	var all []E
	for _, action := range actions {
		actor, before := p.actor(match.Game), p.front.Figures(match.Game)
		if actor != "" {
			actor += ": "
		}
		events, _ := match.Play(action)
		all = append(all, events...)
		fmt.Fprintf(&b, "%4d  %s%s\n%s", match.N(), actor, termtext.Safe(action), p.story(match.Game, events, indent+"  "))
		if changed := changes(before, p.front.Figures(match.Game)); changed != "" {
			b.WriteString(termtext.Wrap(indent+"  [", indent+"   ", termtext.Safe(changed)+"]", ScreenWidth))
		}
	}
	b.WriteString(p.state(match.Game))
	if p.front.Report != nil {
		b.WriteString("\n" + strings.TrimRight(p.front.Report(match.Game, all), "\n") + "\n")
	}
	return b.String()
}

func changes(before, after []Figure) string {
	var changed []string
	for i, figure := range after {
		if was := before[i].Value; was != figure.Value {
			changed = append(changed, figure.Name+" "+was+" → "+figure.Value)
		}
	}
	return strings.Join(changed, ", ")
}

// title says which game a trace is of, and where it starts.
func title(trace engine.Trace) string {
	if trace.Start != nil {
		return message.String("{game}, resumed after {earlier:# action|# actions}.", trace.Game, trace.Earlier)
	}
	return fmt.Sprintf("%s, seed %d.", trace.Game, trace.Seed)
}

func verdict(played, whole engine.Trace) string {
	actions := message.String("{actions:# action|# actions}", whole.Actions)
	switch {
	case len(played.Actions) < len(whole.Actions):
		return fmt.Sprintf("Replayed %d of %s, so the final digest was not checked.\n", len(played.Actions), actions)
	case played.Digest == "":
		return fmt.Sprintf("Replayed %s. The trace has no final digest to check.\n", actions)
	}
	return fmt.Sprintf("Verified: %s, ending in the recorded state (%.12s).\n", actions, played.Digest)
}
