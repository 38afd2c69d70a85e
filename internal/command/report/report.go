// Package report makes the page that shows a project to its designers.
//
// The page is one document, whose script asks for its data in parts: "summary",
// and "table/N" and "pictures/N" for each table. A report holds them all; a
// server makes each when it is asked for. page/types.js describes their JSON.
package report

import (
	"cmp"
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"strconv"
	"sync"

	"github.com/rulesheet/rulesheet/schema"
	"github.com/rulesheet/rulesheet/schema/diag"
	"github.com/rulesheet/rulesheet/schema/odds"
	"github.com/rulesheet/rulesheet/schema/project"
)

// SummaryPart names the part that the page starts from.
const SummaryPart = "summary"

// Report is what the page shows of one state of a project. It is safe for concurrent use.
type Report struct {
	// Project is nil if it could not be loaded.
	Project *project.Project
	// Errors and Warnings count the problems, but for those that a baseline excuses.
	Errors, Warnings int

	// names lists the parts in order.
	names []string
	parts map[string]func() ([]byte, error)
	// tables holds the rows of each part that is a table.
	tables map[string]*schema.Rows
}

// New returns the report of a project, whose sheets may have errors. An empty title stands for its Go package's name.
func New(p *project.Project, title string) *Report {
	r := &Report{Project: p, Errors: p.Errors(), Warnings: diag.Count(p.Diagnostics, diag.Warning), tables: map[string]*schema.Rows{}}
	r.add(SummaryPart, func() ([]byte, error) {
		return json.Marshal(summarize(p, cmp.Or(title, p.Spec.Go.Package, "Rule tables")))
	})
	chances := odds.New(p.Build, nil)
	for i, rows := range p.Build.Tables {
		table := "table/" + strconv.Itoa(i)
		r.tables[table] = rows
		r.add(table, func() ([]byte, error) { return tabulate(p.Build, rows, nil) })
		r.add("pictures/"+strconv.Itoa(i), func() ([]byte, error) { return json.Marshal(draw(p.Build, chances, rows)) })
	}
	return r
}

// Failed returns a report of why the project file at a path could not be loaded.
func Failed(file, title string, cause error) *Report {
	mistakes := []diag.Diagnostic{{Code: diag.Project, Severity: diag.Error, Message: cause.Error(), Place: diag.Place{File: filepath.Base(file)}}}
	if broken, ok := errors.AsType[*project.Error](cause); ok {
		mistakes = broken.Diagnostics
	}
	s := summary{Title: title, Broken: true, Errors: len(mistakes), Tables: []tableInfo{}}
	text, _ := os.ReadFile(file) // only to show its lines
	for _, d := range mistakes {
		shown := newProblem(&d)
		if d.File == filepath.Base(file) {
			shown.Grid = sourceExcerpt(string(text), d.Line)
		}
		s.Problems = append(s.Problems, shown)
	}
	r := &Report{Errors: len(mistakes)}
	r.add(SummaryPart, func() ([]byte, error) { return json.Marshal(s) })
	return r
}

// add takes a part whose JSON has every "<" escaped, so that no text can close the element that holds it.
func (r *Report) add(name string, encode func() ([]byte, error)) {
	if r.parts == nil {
		r.parts = map[string]func() ([]byte, error){}
	}
	r.names = append(r.names, name)
	r.parts[name] = sync.OnceValues(encode)
}

// ErrNoPart is Part's answer to an unknown name.
var ErrNoPart = errors.New("no such part")

// Part returns a part's JSON.
func (r *Report) Part(name string) ([]byte, error) {
	if part, ok := r.parts[name]; ok {
		return part()
	}
	return nil, ErrNoPart
}
