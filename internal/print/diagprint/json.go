package diagprint

import (
	"github.com/rulesheet/rulesheet/internal/base/baseline"
	"github.com/rulesheet/rulesheet/schema/diag"
)

type jsonReport struct {
	Errors      int              `json:"errors"`
	Warnings    int              `json:"warnings"`
	Diagnostics []jsonDiagnostic `json:"diagnostics"`
	Excused     int              `json:"excused,omitempty"`
	Stale       []jsonStale      `json:"stale,omitempty"`
}

type jsonDiagnostic struct {
	Code     diag.Code     `json:"code"`
	Severity diag.Severity `json:"severity"`
	Message  string        `json:"message"`
	Hint     string        `json:"hint,omitempty"`
	Project  string        `json:"project,omitempty"`
	Edition  string        `json:"edition,omitempty"`
	Table    string        `json:"table,omitempty"`
	jsonPlace
	Column  string        `json:"column,omitempty"`
	Related []jsonRelated `json:"related,omitempty"`
}

type jsonPlace struct {
	File  string `json:"file,omitempty"`
	Sheet string `json:"sheet,omitempty"`
	Cell  string `json:"cell,omitempty"`
	Row   int    `json:"row,omitempty"`
	Line  int    `json:"line,omitempty"`
}

type jsonRelated struct {
	Message string `json:"message"`
	jsonPlace
}

type jsonStale struct {
	Project string `json:"project,omitempty"`
	baseline.Entry
}

func (r *Report) json() jsonReport {
	report := jsonReport{Errors: r.Count(diag.Error), Warnings: r.Count(diag.Warning), Diagnostics: []jsonDiagnostic{}}
	for _, part := range r.Parts {
		project := r.label(&part)
		for _, d := range part.Diagnostics {
			printed := jsonDiagnostic{
				Code: d.Code, Severity: d.Severity, Message: d.Message, Hint: d.Hint, Project: project,
				Edition: d.Edition, Table: d.Table, jsonPlace: placeJSON(d.Place), Column: d.Column,
			}
			for _, related := range d.Related {
				printed.Related = append(printed.Related, jsonRelated{related.Message, placeJSON(related.Place)})
			}
			report.Diagnostics = append(report.Diagnostics, printed)
		}
		report.Excused += part.Excused
		for _, entry := range part.Stale {
			report.Stale = append(report.Stale, jsonStale{project, entry})
		}
	}
	return report
}

func placeJSON(p diag.Place) jsonPlace {
	return jsonPlace{File: p.File, Sheet: p.Sheet, Cell: p.Cell(), Row: p.Row, Line: p.Line}
}
