package report

import (
	"slices"

	"github.com/rulesheet/rulesheet/schema"
	"github.com/rulesheet/rulesheet/schema/diag"
)

// masks says which problems may have gone only because of new ones. Checks skip what depends on a faulty
// cell, and a wrong total that changes is another problem.
type masks struct {
	build *schema.Build
	// cells and subjects hold where the new problems are.
	cells    map[diag.Place]bool
	subjects map[subject]bool
	// unread holds, by table, the columns with a cell that can no longer be read, and missing those with no cells at all.
	unread, missing map[string]map[string]bool
}

// subject is a row or a group, with or without one of its columns.
type subject struct{ table, name, column string }

func masksOf(build *schema.Build, fresh []diag.Diagnostic) masks {
	m := masks{build, map[diag.Place]bool{}, map[subject]bool{}, map[string]map[string]bool{}, map[string]map[string]bool{}}
	add := func(to map[string]map[string]bool, d diag.Diagnostic) {
		if to[d.Table] == nil {
			to[d.Table] = map[string]bool{}
		}
		to[d.Table][d.Column] = true
	}
	for _, d := range fresh {
		m.cells[d.Place] = true
		m.subjects[subject{d.Table, d.Subject, d.Column}] = true
		if d.Severity != diag.Error {
			continue
		}
		m.subjects[subject{d.Table, d.Subject, ""}] = true
		switch d.Code {
		case diag.Read, diag.Encoding, diag.Limit:
			d.Column = ""
			add(m.missing, d)
		case diag.MissingColumn, diag.DuplicateColumn:
			add(m.missing, d)
		default:
			if isUnreadCell(d.Code) {
				add(m.unread, d)
			}
		}
	}
	return m
}

func isUnreadCell(code diag.Code) bool {
	return slices.Contains([]diag.Code{diag.Required, diag.Type, diag.Precision, diag.CellError, diag.Formula}, code)
}

// mayHide reports whether a problem that has gone may still be there.
func (m masks) mayHide(d diag.Diagnostic) bool {
	switch {
	case m.cells[d.Place], m.subjects[subject{d.Table, d.Subject, d.Column}], m.missing[d.Table][d.Column], m.missing[d.Table][""]:
		return true
	case isUnreadCell(d.Code):
		// Reading a cell depends on no other.
		return false
	case len(m.missing) > 0, m.subjects[subject{d.Table, d.Subject, ""}]:
		return true
	}
	for name, columns := range m.unread {
		table := m.build.Spec.Table(name)
		if name != d.Table || table == nil || !isOfOneSubject(d.Code) || losesRows(table, columns) {
			return true
		}
	}
	return false
}

// isOfOneSubject reports whether a check looks at no other row or group of its table.
func isOfOneSubject(code diag.Code) bool {
	return !slices.Contains([]diag.Code{
		diag.Unique, diag.Assert, diag.RefCycle, diag.UnusedRow, diag.LookAlike, diag.PoolCycle, diag.PoolWorth,
		diag.Unobtainable, diag.ExchangeLoop, diag.ExchangeStuck,
	}, code)
}

// losesRows reports whether a bad cell in these columns leaves it unknown which key or group a row has.
func losesRows(t *schema.Table, columns map[string]bool) bool {
	naming := slices.Clone(t.Key)
	for _, meaning := range t.Meanings() {
		naming = append(naming, meaning.Group.Columns...)
	}
	return slices.ContainsFunc(naming, func(c *schema.Column) bool { return columns[c.Name] })
}
