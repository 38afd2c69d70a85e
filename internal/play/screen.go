package play

import (
	"errors"
	"slices"
	"strconv"
	"strings"

	"github.com/rulesheet/rulesheet/internal/base/lists"
	"github.com/rulesheet/rulesheet/internal/base/termtext"
	"github.com/rulesheet/rulesheet/rules/engine"
)

const (
	// ScreenWidth is where every game's text wraps.
	ScreenWidth = 100
	// shortList is the most actions that are always listed one to a line.
	shortList = 10
)

// screen is the state and the numbered actions.
func (p *program[T, G, S, A, E]) screen(game G) string {
	return p.state(game) + "\n" + p.menu(game) + "\n"
}

func (p *program[T, G, S, A, E]) state(game G) string {
	return "\n" + strings.TrimRight(p.front.Show(game), "\n") + "\n"
}

func (p *program[T, G, S, A, E]) menu(game G) string {
	legal := game.Legal()
	if len(legal) == 0 {
		return "The game is over.\n"
	}
	table := termtext.Table{Indent: "  ", Right: []int{0}}
	for i, action := range legal {
		table.Row(strconv.Itoa(i+1), action.String(), p.front.Hint(game, action))
	}
	if len(legal) <= shortList {
		return table.String()
	}
	return inColumns(table.Lines())
}

// inColumns sets a long list in as many columns as fit, to be read downward.
func inColumns(lines []string) string {
	width := slices.Max(lists.Map(lines, termtext.Width))
	across := max(1, ScreenWidth/(width+2))
	down := (len(lines) + across - 1) / across
	var table termtext.Table
	for row := range down {
		var cells []string
		for i := row; i < len(lines); i += down {
			cells = append(cells, lines[i])
		}
		table.Row(cells...)
	}
	return table.String()
}

func (p *program[T, G, S, A, E]) story(game G, events []E, indent string) string {
	var b strings.Builder
	for _, event := range events {
		if words := p.front.Tell(game, event); words != "" {
			b.WriteString(termtext.Wrap(indent, indent+"  ", termtext.Safe(words), ScreenWidth))
		}
	}
	return b.String()
}

func (p *program[T, G, S, A, E]) actor(game G) string { return termtext.Safe(p.front.Actor(game)) }

func (p *program[T, G, S, A, E]) help() string {
	table := termtext.Table{Indent: "  "}
	for _, verb := range p.front.Help {
		table.Row(verb.Usage, verb.Does)
	}
	table.Row()
	table.Row("1, 2, 3 ...", "Plays that action of the list.")
	table.Row("Enter", "Plays the action in the prompt, when there is only one.")
	table.Row("state", "Shows the state and the list again.")
	table.Row("quit", "Ends play, as the end of the input does.")
	return "\n" + table.String() + "\n"
}

func refused(refusal error) string {
	text := "  Refused: " + termtext.Safe(refusal.Error()) + "."
	if errors.Is(refusal, engine.ErrUnknownAction) {
		text += " Try help."
	}
	return text + "\n"
}
