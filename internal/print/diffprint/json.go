package diffprint

import (
	"encoding/json"

	"github.com/rulesheet/rulesheet/internal/command/diff"
	"github.com/rulesheet/rulesheet/schema/odds"
)

type jsonDiff struct {
	Tables   []jsonChange `json:"tables"`
	Columns  []jsonChange `json:"columns"`
	Rows     []jsonRow    `json:"rows"`
	Odds     []jsonMove   `json:"odds"`
	Notes    []string     `json:"notes"`
	Worth    []jsonWorth  `json:"worth,omitempty"`
	Enums    []jsonMember `json:"enums,omitempty"`
	Breaking []jsonBreak  `json:"breaking,omitzero"`
}

type jsonScope struct {
	Edition string `json:"edition,omitempty"`
	Table   string `json:"table"`
}

// jsonChange is that of a table, or of a column.
type jsonChange struct {
	jsonScope
	Column string      `json:"column,omitempty"`
	Change diff.Change `json:"change"`
	Old    string      `json:"old,omitempty"`
	New    string      `json:"new,omitempty"`
}

type jsonRow struct {
	jsonScope
	Key    string      `json:"key"`
	Change diff.Change `json:"change"`
	Cells  []jsonCell  `json:"cells"`
}

type jsonCell struct {
	Column string          `json:"column"`
	Old    json.RawMessage `json:"old"`
	New    json.RawMessage `json:"new"`
	File   string          `json:"file,omitempty"`
	Sheet  string          `json:"sheet,omitempty"`
	Cell   string          `json:"cell,omitempty"`
}

type jsonMove struct {
	jsonScope
	Group   string       `json:"group"`
	Outcome string       `json:"outcome"`
	Old     *jsonFigures `json:"old"`
	New     *jsonFigures `json:"new"`
}

type jsonWorth struct {
	jsonScope
	Group string  `json:"group"`
	Old   *string `json:"old"`
	New   *string `json:"new"`
}

type jsonFigures struct {
	Chance   *string `json:"chance"`
	Expected string  `json:"expected"`
}

func newJSONDiff(list []*diff.Changes) jsonDiff {
	document := jsonDiff{[]jsonChange{}, []jsonChange{}, []jsonRow{}, []jsonMove{}, Notes(list...), nil, nil, nil}
	if found := breaks(list); found != nil {
		document.Breaking = []jsonBreak{}
		for _, b := range found {
			document.Breaking = append(document.Breaking, jsonBreak{b.Edition, b.Code, b.Message.String()})
		}
	}
	for _, changes := range list {
		for _, e := range changes.Enums {
			for _, m := range e.Members {
				document.Enums = append(document.Enums, jsonMember{e.Name, m.Name, m.Change, m.Old, m.New})
			}
		}
		for _, table := range changes.Tables {
			document.addTable(jsonScope{changes.Edition, table.Name}, table)
		}
		for _, move := range changes.Odds {
			document.addMove(changes.Edition, move)
		}
	}
	return document
}

func (d *jsonDiff) addMove(edition string, move diff.Move) {
	line := move.Line()
	scope := jsonScope{edition, line.Table.Name}
	if line.Worth {
		d.Worth = append(d.Worth, jsonWorth{scope, line.Group, mean(move.Old), mean(move.New)})
		return
	}
	d.Odds = append(d.Odds, jsonMove{scope, line.Group, line.Outcome.Name, figures(move.Old), figures(move.New)})
}

func mean(line *odds.Line) *string {
	if line == nil {
		return nil
	}
	return new(line.Expected.String())
}

func (d *jsonDiff) addTable(scope jsonScope, table *diff.Table) {
	if table.Change != diff.Changed {
		d.Tables = append(d.Tables, jsonChange{jsonScope: scope, Change: table.Change})
	}
	if table.Was != "" {
		d.Tables = append(d.Tables, jsonChange{scope, "", diff.Renamed, table.Was, table.Name})
	}
	for _, column := range table.Columns {
		d.Columns = append(d.Columns, jsonChange{scope, column.Name, column.Change, column.Old, column.New})
	}
	for _, row := range table.Rows {
		printed := jsonRow{jsonScope: scope, Key: table.Key(row), Change: row.Change}
		for _, cell := range table.Cells(row) {
			printed.Cells = append(printed.Cells, jsonCell{
				cell.Column, cell.Old.AppendJSON(nil), cell.New.AppendJSON(nil), cell.Place.File, cell.Place.Sheet, cell.Place.Cell(),
			})
		}
		d.Rows = append(d.Rows, printed)
	}
}

func figures(line *odds.Line) *jsonFigures {
	if line == nil {
		return nil
	}
	printed := &jsonFigures{Expected: line.Expected.String()}
	if line.Chance != nil {
		printed.Chance = new(line.Chance.String())
	}
	return printed
}
