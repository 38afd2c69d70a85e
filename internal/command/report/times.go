package report

import (
	"cmp"
	"strings"
	"time"

	"github.com/rulesheet/rulesheet/internal/base/lists"
	"github.com/rulesheet/rulesheet/schema"
)

// zoneOf returns the zone in which the page shows a table's values of a type. A ref takes its target's,
// so that the two read alike and one can be found by the other.
func zoneOf(table *schema.Table, t *schema.Type) *time.Location {
	if t.Kind == schema.KindRef && len(t.Ref.Targets) == 1 {
		return zoneOf(t.Ref.Targets[0].Table, t.Ref.Targets[0].Column.Type)
	}
	return cmp.Or(table.Reading.Zone, time.UTC)
}

// localText returns a value as the page shows it, with its times by the sheet's clock.
func localText(table *schema.Table, t *schema.Type, v schema.Value) string {
	return t.TextIn(v, zoneOf(table, t))
}

// localName returns what the page shows for a row's name in some columns, or "" if that is the name itself.
func localName(rows *schema.Rows, row int, columns []*schema.Column) string {
	text := func(c *schema.Column) string { return localText(rows.Table, c.Type, rows.At(row, c)) }
	if local := strings.Join(lists.Map(columns, text), "/"); local != rows.Name(row, columns) {
		return local
	}
	return ""
}
