// Package report makes the page that shows a project to its designers.
//
// The page is one document, whose script asks for its data in parts: "summary", "sources",
// and "table/N", "pictures/N" and "unlisted/N" for each table. One with translations has "texts/N", and its
// entries of PO files are in "texts/N/0" and on. A report holds them all; a server makes each when it is asked
// for, and has "sources/N:ROW" too, for one row. page/types.js describes their JSON.
package report

import (
	"cmp"
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/rulesheet/rulesheet/internal/base/message"
	"github.com/rulesheet/rulesheet/internal/base/problem"
	"github.com/rulesheet/rulesheet/internal/print/excerpt"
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

	parts []part
	odds  *odds.Odds
}

type part struct {
	name string
	// encode returns JSON that has every "<" escaped, so that no text can close the element that holds it.
	encode func() ([]byte, error)
	// rows is set for a table.
	rows *schema.Rows
}

// New returns the report of a project, whose sheets may have errors. An empty title stands for its Go package's name.
func New(p *project.Project, title string) *Report {
	r := &Report{Project: p, Errors: p.Errors(), Warnings: diag.Count(p.Diagnostics, diag.Warning)}
	title = cmp.Or(title, p.Spec.Go.Package, message.String("Rule tables"))
	languages := r.addTexts()
	summarized := sync.OnceValue(func() summary { return summarize(p, title, languages()) })
	r.add(SummaryPart, nil, func() ([]byte, error) { return json.Marshal(summarized()) })
	r.odds = odds.New(p.Build, nil)
	r.add("sources", nil, func() ([]byte, error) { return json.Marshal(originsOf(p.Build, r.odds, "")) })
	trades := tradingOf(p, r.odds)
	for i, rows := range p.Build.Tables {
		r.add("table/"+strconv.Itoa(i), rows, func() ([]byte, error) { return tabulate(p.Build, rows, nil) })
		r.add("pictures/"+strconv.Itoa(i), nil, func() ([]byte, error) { return json.Marshal(draw(p.Build, r.odds, trades, rows)) })
		r.add("unlisted/"+strconv.Itoa(i), nil, func() ([]byte, error) {
			return json.Marshal(spellOut(summarized().Tables[i].Unlisted))
		})
	}
	return r
}

// Failed returns a report of why the project file at a path could not be loaded.
func Failed(file, title string, cause error) *Report {
	place := diag.Place{File: filepath.Base(file)}
	unread := problem.Problem{Code: diag.Project, Message: message.Verbatim(cause.Error()), Place: place}
	mistakes := []diag.Diagnostic{unread.Diagnostic()}
	if broken, ok := errors.AsType[*project.Error](cause); ok {
		mistakes = broken.Diagnostics
	}
	s := summary{Title: title, Broken: true, Errors: len(mistakes), Tables: []tableInfo{}}
	source, _ := os.ReadFile(file) // only to show its lines
	for _, d := range mistakes {
		var lines excerpt.Excerpt
		if d.File == place.File {
			lines = excerpt.OfSource(source, d.Line)
		}
		s.Problems = append(s.Problems, newProblem(&d, lines))
	}
	r := &Report{Errors: len(mistakes)}
	r.add(SummaryPart, nil, func() ([]byte, error) { return json.Marshal(s) })
	return r
}

func (r *Report) add(name string, rows *schema.Rows, encode func() ([]byte, error)) {
	r.parts = append(r.parts, part{name, sync.OnceValues(encode), rows})
}

// ErrNoPart is Part's answer to an unknown name.
var ErrNoPart = errors.New("no such part")

// Part returns a part's JSON. If the page holds the same part of an earlier report, since, the
// unchanged cells are left out. So a small edit to a large table is a small answer.
func (r *Report) Part(name string, since *Report) ([]byte, error) {
	if row, isOfRow := strings.CutPrefix(name, "sources/"); isOfRow && row != "" && r.Project != nil {
		return json.Marshal(originsOf(r.Project.Build, r.odds, row))
	}
	p := r.part(name)
	if p.rows == nil || since == nil || since.part(name).rows == nil {
		return p.encode()
	}
	return tabulate(r.Project.Build, p.rows, since.part(name).rows)
}

func (r *Report) part(name string) part {
	if at := slices.IndexFunc(r.parts, func(p part) bool { return p.name == name }); at >= 0 {
		return r.parts[at]
	}
	return part{encode: func() ([]byte, error) { return nil, ErrNoPart }}
}
