package rule

import (
	"strings"
	"time"

	"github.com/rulesheet/rulesheet/internal/base/exact"
	"github.com/rulesheet/rulesheet/internal/base/words"
	"github.com/rulesheet/rulesheet/schema"
)

func showCell(t *schema.Type, cell schema.Value) string {
	switch {
	case !cell.IsSet():
		return "blank"
	case t.IsMeasurable() || t.Plain().Kind == schema.KindBool:
		return t.Text(cell)
	case !t.IsScalar() && cell.Len() == 0:
		return "empty"
	}
	return words.Quote(t.Text(cell))
}

// show writes a value for a message.
func (s *shape) show(v value) string {
	switch {
	case v.null:
		return "blank"
	case v.stored != nil:
		return showCell(v.stored, v.cell)
	case s.sort == sortText || s.sort == sortEnum:
		return words.Quote(v.text)
	case s.sort == sortBool:
		return map[bool]string{true: "true", false: "false"}[v.isTrue()]
	case s.sort == sortRow && v.rows != nil:
		return "the row at " + v.rows.RowPlace(v.row).String()
	case s.sort == sortList:
		return s.showList(v)
	case s.sort == sortTime:
		seconds, _ := floor(v.num).Int64()
		return strings.TrimSuffix(time.Unix(seconds, 0).UTC().Format(time.RFC3339), "T00:00:00Z")
	case s.is(schema.KindDuration):
		return v.num.Text() + "s"
	case s.is(schema.KindChance):
		if percent, ends := v.num.Mul(exact.Int(100)).Decimal(); ends {
			return percent + "%"
		}
	}
	return v.num.Text()
}

func (s *shape) showList(v value) string {
	const shown = 12
	var entries []string
	for i := range min(v.size(), shown) {
		entries = append(entries, s.elem.show(v.at(i)))
	}
	if v.size() > shown {
		entries = append(entries, "…")
	}
	return "[" + strings.Join(entries, ", ") + "]"
}
