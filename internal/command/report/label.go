package report

import (
	"cmp"
	"slices"
	"strings"

	"github.com/rulesheet/rulesheet/schema"
	"github.com/rulesheet/rulesheet/schema/odds"
)

// labelColumn finds the column that the odds name rows by; failing that, a text that tells rows apart.
func labelColumn(rows *schema.Rows) int {
	if rows.Len() == 0 {
		return -1
	}
	label := odds.RowLabel(rows, 0)
	return slices.IndexFunc(rows.Table.Columns, func(c *schema.Column) bool {
		if c.Type.Kind != schema.KindString {
			return false
		}
		if label != "" {
			return rows.At(0, c).Str() == label
		}
		isAlone := func(set []*schema.Column) bool { return len(set) == 1 && set[0] == c }
		return c.Name == "identifier" || slices.ContainsFunc(rows.Table.Unique, isAlone)
	})
}

// groupLabel names a row's group by the rows that its columns refer to. It is empty if none has a name.
func (d *drawing) groupLabel(row int, by []*schema.Column) string {
	labels := make([]string, len(by))
	named := false
	for i, c := range by {
		label := ""
		if ref := c.Type.Ref; ref != nil && len(ref.Targets) == 1 && ref.Targets[0].IsKey() {
			rows := d.build.Rows(ref.Targets[0].Table)
			if at, found := rows.Find(d.rows.At(row, c)); found && labelColumn(rows) >= 0 {
				label = rows.At(at, rows.Table.Columns[labelColumn(rows)]).Str()
			}
		}
		labels[i] = cmp.Or(label, d.text(row, c))
		named = named || label != "" && label != d.text(row, c)
	}
	if !named {
		return ""
	}
	return strings.Join(labels, " / ")
}
