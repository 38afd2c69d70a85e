package tabtoy

import (
	"slices"
	"strings"

	"github.com/rulesheet/rulesheet/ingest"
	"github.com/rulesheet/rulesheet/internal/base/lazy"
	"github.com/rulesheet/rulesheet/internal/command/adopt/carry"
	"github.com/rulesheet/rulesheet/internal/command/adopt/plan"
)

// doubtCells points out the cells of a field whose values differ from tabtoy's.
func (d *draft) doubtCells(f *field, name string) {
	if f.scalar == nil {
		d.doubtStructs(f, name)
		return
	}
	d.doubtBlankMember(f, name)
	isInText := slices.ContainsFunc(d.parts, func(p *part) bool { return p.Whole.Sheet == "" })
	reading := carry.Reading{Tool: "tabtoy", Holds: []*carry.Scalar{f.scalar}, TrimsCell: !isInText, TrimsParts: f.isVersion2}
	if f.isList && !d.isSpread(f) {
		reading.Separators = []string{f.sep}
	}
	reading.Doubt(d.Project, d.name, name, d.cells(f))
}

// doubtBlankMember points out a blank that tabtoy 2 writes nothing for, so that its meaning was up to the reader.
func (d *draft) doubtBlankMember(f *field, name string) {
	if !f.isVersion2 || f.isList || f.fallback != "" || f.scalar.Members == nil || f.scalar.Members[0].Number == 0 {
		return
	}
	if at, found := d.find(f, isBlank); found {
		d.Doubt(d.name, name,
			"In {place}, the blank is now {member}. tabtoy wrote nothing for it, which a game may have read as 0. If so, add a member 0 and make it the `default`.",
			carry.Place(at), f.scalar.Zero)
	}
}

var quotedValue = lazy.Regexp(`:\s*("[^"]*"|'[^']*')`)

func hasPaddedValue(text string) bool {
	return slices.ContainsFunc(quotedValue().FindAllStringSubmatch(text, -1), func(found []string) bool {
		value := found[1][1 : len(found[1])-1]
		return value != strings.TrimSpace(value)
	})
}

func (d *draft) doubtStructs(f *field, name string) {
	if at, found := d.find(f, hasPaddedValue); found {
		d.Doubt(d.name, name,
			"In {place}, tabtoy kept the spaces around a text in quotes, which are now dropped. To keep them, set `trim: false`.",
			carry.Place(at))
	}
	if at, found := d.find(f, hasLineEscape); found {
		d.Doubt(d.name, name,
			"In {place}, tabtoy made a line break of an escape, which now stays as typed. For a line break, set `escapes: true`.",
			carry.Place(at))
	}
	hasDefault := slices.ContainsFunc(f.fields, func(part *field) bool { return part.fallback != "" })
	if at, found := d.find(f, isBlank); found && f.isList && hasDefault && !d.isSpread(f) {
		d.Doubt(d.name, name,
			"In {place}, the blank gave tabtoy a list of one empty {struct}, and now gives an empty list. If that entry is wanted, type it.",
			carry.Place(at), f.typeName)
	}
}

// doubtParked points out a header of a field that stands after a blank one.
func (d *draft) doubtParked(name, from string) {
	for _, p := range d.parts {
		width := len(headersOf(p.Sheet, 1))
		if at := slices.Index(p.Texts(1)[width:], from); at >= 0 && d.constants == nil {
			d.Doubt(d.name, name,
				"The column at {place} is read now, though tabtoy stopped at the blank header before it. If it is no data, start its header with #.",
				carry.Place(p.At(1, width+at+1)))
		}
	}
}

// dropNotes takes out of the data the rows that have nothing but notes.
func (d *draft) dropNotes() {
	var first plan.Area
	for _, p := range d.parts {
		headers := headersOf(p.Sheet, 1)
		p.Data = slices.DeleteFunc(p.Data, func(row ingest.Row) bool {
			for i, text := range headers {
				if text[0] != '#' && carry.Text(row, i+1) != "" {
					return false
				}
			}
			if first.File == "" {
				first = p.Area(row.Number(), 1, row.Number(), len(headers))
			}
			return true
		})
	}
	if first.File != "" {
		d.Doubt(d.name, "",
			"The row at {place} has only notes. It gave tabtoy a row of zeros, and now gives none. If that row is wanted, fill it in.",
			carry.Place(first))
	}
}
