package report

import (
	"slices"
	"strconv"
	"time"

	"github.com/rulesheet/rulesheet/internal/base/exact"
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
	Broken    bool          `json:"broken,omitempty"`
	Errors    int           `json:"errors"`
	Warnings  int           `json:"warnings"`
	Excused   int           `json:"excused"`
	Problems  []problemInfo `json:"problems"`
	Tables    []tableInfo   `json:"tables"`
	Languages []progress    `json:"languages,omitempty"`
}

type tableInfo struct {
	Name      string       `json:"name"`
	Doc       string       `json:"doc,omitempty"`
	Rows      int          `json:"rows"`
	Errors    int          `json:"errors"`
	Warnings  int          `json:"warnings"`
	Constants bool         `json:"constants,omitempty"`
	HasTexts  bool         `json:"hasTexts,omitempty"`
	Meanings  []string     `json:"meanings"`
	Only      []string     `json:"only,omitempty"`
	Sources   []string     `json:"sources"`
	Asserts   []string     `json:"asserts"`
	Columns   []columnInfo `json:"columns"`
	Key       []int        `json:"key"`
	// Labels has the column that says what a row is called, then those that name a row in which it is blank.
	Labels []int `json:"labels"`
	// Unlisted holds the places of the problems that the summary does not spell out.
	Unlisted []*unlisted `json:"unlisted,omitempty"`
	// Group is the one column that names the groups of its pool, or -1.
	Group int `json:"group"`
	// Wins lists the tables whose rows this one's pool can give.
	Wins []int `json:"wins"`
	// WinsTexts says that its pool's outcomes are no refs, so that a `wonFrom` may take them for any table's rows.
	WinsTexts bool `json:"winsTexts,omitempty"`
	// DecimalComma says that a comma in a number may be the decimal mark in its sheets.
	DecimalComma bool     `json:"decimalComma,omitempty"`
	Rulebook     rulebook `json:"rulebook"`
}

type columnInfo struct {
	Name    string   `json:"name"`
	Type    string   `json:"type"`
	Doc     string   `json:"doc,omitempty"`
	Rules   []string `json:"rules"`
	Look    string   `json:"look"`
	Targets []target `json:"targets"`
	// The rest is what a search needs to read a value as the sheet's cells are read.
	Header  string   `json:"header,omitempty"`
	Measure string   `json:"measure,omitempty"`
	Members []member `json:"members,omitempty"`
	// Bare is what a bare 1 stands for in a duration or a chance, as a fraction of a second or of certainty.
	Bare string `json:"bare,omitempty"`
}

// member is a value of an enum.
type member struct {
	Name    string   `json:"name"`
	Number  string   `json:"number"`
	Aliases []string `json:"aliases,omitempty"`
}

// target is a column that refs point into.
type target struct {
	Table  int `json:"table"`
	Column int `json:"column"`
}

func summarize(p *project.Project, title string, languages []progress) summary {
	problems, rest := problemsOf(p, p.Diagnostics, false)
	excused, _ := problemsOf(p, p.Excused, true)
	s := summary{
		Title: title, Errors: p.Errors(), Warnings: diag.Count(p.Diagnostics, diag.Warning), Excused: len(p.Excused),
		Problems: append(problems, excused...), Tables: []tableInfo{}, Languages: languages,
	}
	if p.Build.Edition != nil {
		s.Edition = p.Build.Edition.Name
	}
	for _, rows := range p.Build.Tables {
		s.Tables = append(s.Tables, describeTable(p.Build, rows))
	}
	for _, kind := range rest {
		s.Tables[kind.table].Unlisted = append(s.Tables[kind.table].Unlisted, kind)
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
		Asserts: columndoc.Asserts(t), Labels: []int{}, Key: []int{}, Group: groupColumn(t), Wins: winsOf(t),
		Rulebook: rulebookOf(build, t), HasTexts: hasTexts(t),
		WinsTexts: t.Pool != nil && len(t.Pool.OutcomeTargets()) == 0, DecimalComma: mayHaveDecimalComma(rows),
	}
	info.Sources = lists.Map(t.Sources, sourceName)
	for _, c := range labelColumns(t) {
		info.Labels = append(info.Labels, c.Index)
	}
	for _, c := range t.Key {
		info.Key = append(info.Key, c.Index)
	}
	for _, c := range t.Columns {
		column := columnInfo{
			Name: c.Name, Type: c.Type.String(), Doc: c.Doc, Rules: columndoc.Rules(t, c), Look: lookOf(c.Type), Targets: []target{},
			Header: c.From, Measure: measureOf(c.Type.Plain()), Members: membersIn(c.Type), Bare: bareOf(c.Type.Plain()),
		}
		for _, to := range targetsIn(c.Type) {
			column.Targets = append(column.Targets, target{to.Table.Index, to.Column.Index})
		}
		info.Columns = append(info.Columns, column)
	}
	return info
}

func mayHaveDecimalComma(rows *schema.Rows) bool {
	if mark := rows.Table.Reading.Decimal; mark != 0 {
		return mark == ','
	}
	return slices.ContainsFunc(rows.Grids(), func(grid *schema.Grid) bool { return grid.Sheet.Delimiter == ';' })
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

// measureOf says how the values of a type are ordered. It is empty for texts, and for values with parts.
func measureOf(t *schema.Type) string {
	if isNumber(t) {
		return "number"
	}
	return map[schema.Kind]string{
		schema.KindChance: "chance", schema.KindDuration: "duration", schema.KindDate: "date", schema.KindDateTime: "datetime",
		schema.KindEnum: "enum", schema.KindBool: "bool",
	}[t.Kind]
}

func bareOf(t *schema.Type) string {
	switch {
	case t.Kind == schema.KindChance && t.Scale > 0:
		return exact.New(1, t.Scale).String()
	case t.Kind == schema.KindDuration && t.Unit > 0:
		return exact.New(int64(t.Unit), int64(time.Second)).String()
	}
	return ""
}

// membersIn lists the members of a type that is an enum; of the enums within another, those with aliases.
func membersIn(t *schema.Type) (members []member) {
	t.Holds(func(inner *schema.Type) bool {
		if inner.Plain().Kind != schema.KindEnum {
			return false
		}
		for _, value := range inner.Plain().Enum.Values {
			if inner == t || len(value.Aliases) > 0 {
				members = append(members, member{value.Name, strconv.FormatInt(value.Number, 10), value.Aliases})
			}
		}
		return false
	})
	return members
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
