package diagprint

import (
	"cmp"

	"github.com/rulesheet/rulesheet/internal/base/message"
	"github.com/rulesheet/rulesheet/schema/diag"
)

const (
	// More than floodSize diagnostics of a kind are a flood, of which floodShown are printed.
	floodSize  = 10
	floodShown = 3
	// floodNamed is how many of the rest have their places named.
	floodNamed = 8
)

// kind is what the diagnostics of one flood have in common.
type kind struct {
	code                         diag.Code
	severity                     diag.Severity
	edition, table, column, rule string
}

func kindOf(d *diag.Diagnostic) kind {
	k := kind{code: d.Code, severity: d.Severity, edition: d.Edition, table: d.Table, column: d.Column}
	switch d.Code {
	case diag.UnknownColumn:
		k.column = ""
	case diag.Assert:
		k.rule = cmp.Or(d.Rule, d.Value)
	case diag.Project:
		k.rule = d.MessageID
	}
	return k
}

// folded is a diagnostic to print, and those of its kind that are only counted after it.
type folded struct {
	*diag.Diagnostic
	rest []*diag.Diagnostic
}

func fold(list []diag.Diagnostic, unfolded bool) []folded {
	sizes := map[kind]int{}
	for i := range list {
		sizes[kindOf(&list[i])]++
	}
	var items []folded
	shown, last := map[kind]int{}, map[kind]int{}
	for i := range list {
		k := kindOf(&list[i])
		if !unfolded && sizes[k] > floodSize && shown[k] == floodShown {
			items[last[k]].rest = append(items[last[k]].rest, &list[i])
			continue
		}
		shown[k]++
		last[k] = len(items)
		items = append(items, folded{Diagnostic: &list[i]})
	}
	return items
}

func (f folded) restText() string {
	var places []string
	reader := f.Place
	for _, d := range f.rest[:min(len(f.rest), floodNamed)] {
		places = append(places, d.From(reader))
		reader = d.Place
	}
	text := message.New("… and {count:grouped} more like this: {places:commas}", len(f.rest), places)
	switch k := kindOf(f.Diagnostic); {
	case k.column != "":
		text = message.New("… and {count:grouped} more in this column: {places:commas}", len(f.rest), places)
	case k.table != "":
		text = message.New("… and {count:grouped} more in this table: {places:commas}", len(f.rest), places)
	}
	if len(f.rest) > floodNamed {
		text = message.New("{list} …", text)
	}
	return message.String("{list}\n`rulesheet check --all` shows each of them.", text)
}
