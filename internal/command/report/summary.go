package report

import (
	"slices"

	"github.com/rulesheet/rulesheet/internal/base/lists"
	"github.com/rulesheet/rulesheet/internal/command/internal/columndoc"
	"github.com/rulesheet/rulesheet/schema"
	"github.com/rulesheet/rulesheet/schema/diag"
	"github.com/rulesheet/rulesheet/schema/project"
)

type summary struct {
	Title   string `json:"title"`
	Edition string `json:"edition,omitempty"`
	// Broken says that the project file cannot be used, so there are no tables.
	Broken   bool          `json:"broken,omitempty"`
	Errors   int           `json:"errors"`
	Warnings int           `json:"warnings"`
	Excused  int           `json:"excused"`
	Problems []problemInfo `json:"problems"`
	Tables   []tableInfo   `json:"tables"`
	// Catalogue translates the scripts' templates. One that it lacks stays in English.
	Catalogue map[string]string `json:"catalogue,omitempty"`
}

type tableInfo struct {
	Name      string       `json:"name"`
	Doc       string       `json:"doc,omitempty"`
	Rows      int          `json:"rows"`
	Errors    int          `json:"errors"`
	Warnings  int          `json:"warnings"`
	Constants bool         `json:"constants,omitempty"`
	Meanings  []string     `json:"meanings"`
	Only      []string     `json:"only,omitempty"`
	Sources   []string     `json:"sources"`
	Asserts   []string     `json:"asserts"`
	Columns   []columnInfo `json:"columns"`
	Key       []int        `json:"key"`
	// Label is the column that says what a row is called, or -1.
	Label int `json:"label"`
	// Group is the one column that names the groups of its pool, or -1.
	Group int `json:"group"`
	// Wins lists the tables whose rows this one's pool can give.
	Wins     []int    `json:"wins"`
	Rulebook rulebook `json:"rulebook"`
}

type columnInfo struct {
	Name    string   `json:"name"`
	Type    string   `json:"type"`
	Doc     string   `json:"doc,omitempty"`
	Rules   []string `json:"rules"`
	Look    string   `json:"look"`
	Targets []target `json:"targets"`
}

// target is a column that refs point into.
type target struct {
	Table  int `json:"table"`
	Column int `json:"column"`
}

func summarize(p *project.Project, title string) summary {
	s := summary{
		Title: title, Errors: p.Errors(), Warnings: diag.Count(p.Diagnostics, diag.Warning), Excused: len(p.Excused),
		Problems: append(problemsOf(p, p.Diagnostics, false), problemsOf(p, p.Excused, true)...), Tables: []tableInfo{},
	}
	if p.Build.Edition != nil {
		s.Edition = p.Build.Edition.Name
	}
	for _, rows := range p.Build.Tables {
		s.Tables = append(s.Tables, describeTable(p.Build, rows))
	}
	for _, d := range p.Diagnostics {
		if table := p.Spec.Table(d.Table); table != nil && d.Severity == diag.Error {
			s.Tables[table.Index].Errors++
		} else if table != nil {
			s.Tables[table.Index].Warnings++
		}
	}
	return s
}

func describeTable(build *schema.Build, rows *schema.Rows) tableInfo {
	t := rows.Table
	info := tableInfo{
		Name: t.Name, Doc: t.Doc, Rows: rows.Len(), Constants: t.Constants, Only: t.Only, Meanings: meaningsOf(t),
		Asserts: columndoc.Asserts(t), Label: labelColumn(rows), Key: []int{}, Group: groupColumn(t), Wins: winsOf(t),
		Rulebook: rulebookOf(build, t),
	}
	info.Sources = lists.Map(t.Sources, sourceName)
	for _, c := range t.Key {
		info.Key = append(info.Key, c.Index)
	}
	for _, c := range t.Columns {
		column := columnInfo{
			Name: c.Name, Type: c.Type.String(), Doc: c.Doc, Rules: columndoc.Rules(t, c), Look: lookOf(c.Type), Targets: []target{},
		}
		for _, to := range targetsIn(c.Type) {
			column.Targets = append(column.Targets, target{to.Table.Index, to.Column.Index})
		}
		info.Columns = append(info.Columns, column)
	}
	return info
}

func lookOf(t *schema.Type) string {
	switch {
	case t.Kind == schema.KindEnum:
		return "enum"
	case t.Kind == schema.KindBool:
		return "bool"
	case t.Kind != schema.KindRef && t.IsMeasurable():
		return "number"
	}
	return "text"
}

// targetsIn lists where the refs within a type can point.
func targetsIn(t *schema.Type) (targets []schema.RefTarget) {
	t.Holds(func(inner *schema.Type) bool {
		if inner.Kind == schema.KindRef {
			for _, to := range inner.Ref.AllTargets() {
				if !slices.Contains(targets, to) {
					targets = append(targets, to)
				}
			}
		}
		return false
	})
	return targets
}
