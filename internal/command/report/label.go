package report

import (
	"cmp"
	"slices"
	"strings"

	"github.com/rulesheet/rulesheet/internal/base/header"
	"github.com/rulesheet/rulesheet/internal/base/lists"
	"github.com/rulesheet/rulesheet/schema"
)

// labelColumns lists those that the odds name rows by, best first; failing those, a text that tells rows apart.
func labelColumns(t *schema.Table) []*schema.Column {
	texts := lists.Filter(t.Columns, func(c *schema.Column) bool { return c.Type.Kind == schema.KindString })
	if names := lists.Filter(texts, func(c *schema.Column) bool { return header.LabelRank(c.Name) >= 0 }); len(names) > 0 {
		slices.SortStableFunc(names, func(a, b *schema.Column) int { return header.LabelRank(a.Name) - header.LabelRank(b.Name) })
		return names
	}
	return lists.Filter(texts, func(c *schema.Column) bool {
		isAlone := func(set []*schema.Column) bool { return len(set) == 1 && set[0] == c }
		return c.Name == "identifier" || slices.ContainsFunc(t.Unique, isAlone)
	})
}

// rowLabel returns what a row is called, or "".
func rowLabel(rows *schema.Rows, row int) string {
	for _, c := range labelColumns(rows.Table) {
		if value := rows.At(row, c); value.IsSet() {
			return value.Str()
		}
	}
	return ""
}

// groupLabel names a row's group by the rows that its columns refer to. It is empty if none has a name.
func (d *drawing) groupLabel(row int, by []*schema.Column) string {
	labels := make([]string, len(by))
	named := false
	for i, c := range by {
		label := ""
		if ref := c.Type.Ref; ref != nil && len(ref.Targets) == 1 && ref.Targets[0].IsKey() {
			rows := d.build.Rows(ref.Targets[0].Table)
			if at, found := rows.Find(d.rows.At(row, c)); found {
				label = rowLabel(rows, at)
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
