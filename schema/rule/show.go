package rule

import (
	"strconv"
	"strings"
	"time"

	"github.com/rulesheet/rulesheet/internal/base/exact"
	"github.com/rulesheet/rulesheet/internal/base/message"
	"github.com/rulesheet/rulesheet/schema"
	"github.com/rulesheet/rulesheet/schema/odds"
)

func code(name string) message.Text { return message.New("`{code}`", name) }

// finding is one item of an explanation.
func finding(name string, value message.Text) message.Text {
	return message.New("{name} is {value}", name, value)
}

func showCell(t *schema.Type, cell schema.Value, zone *time.Location) message.Text {
	switch {
	case !cell.IsSet():
		return message.New("blank")
	case t.IsMeasurable() || t.Plain().Kind == schema.KindBool:
		return message.Verbatim(t.TextIn(cell, zone))
	case !t.IsScalar() && cell.Len() == 0:
		return message.New("empty")
	}
	return message.New("{text:quoted}", t.TextIn(cell, zone))
}

// show writes a value for a message.
func (s *shape) show(v value) message.Text {
	switch {
	case v.null:
		return message.New("blank")
	case v.stored != nil:
		return showCell(v.stored, v.cell, s.zone)
	case s.isTextual():
		return message.New("{text:quoted}", v.text)
	case s.sort == sortBool:
		return message.Verbatim(strconv.FormatBool(v.isTrue()))
	case s.sort == sortRow && v.rows != nil:
		return message.New("the row at {place}", v.rows.RowPlace(v.row))
	case s.sort == sortList:
		return s.showList(v)
	case s.is(schema.KindDateTime) && s.zone != nil:
		return message.Verbatim(s.origin.TextIn(schema.IntValue(timeOf(v.num).Unix()), s.zone))
	case s.sort == sortTime && s.zone != nil:
		return message.Verbatim(strings.TrimSuffix(timeOf(v.num).Format(time.DateTime), " 00:00:00"))
	case s.sort == sortTime:
		return message.Verbatim(strings.TrimSuffix(timeOf(v.num).Format(time.RFC3339), "T00:00:00Z"))
	case s.is(schema.KindDuration):
		return message.Verbatim(v.num.Text() + "s")
	case s.is(schema.KindChance):
		if percent, ends := v.num.Mul(exact.Int(100)).Decimal(); ends {
			return message.Verbatim(percent + "%")
		}
	}
	// Exact odds can have thousands of digits.
	const longest = 60
	if text := v.num.Text(); len(text) <= longest {
		return message.Verbatim(text)
	}
	return message.New("about {number}", odds.RoundedTo(v.num, 12))
}

func (s *shape) showList(v value) message.Text {
	const shown = 12
	var entries []message.Text
	for i := range min(v.size(), shown) {
		entries = append(entries, s.elem.show(v.at(i)))
	}
	if v.size() > shown {
		entries = append(entries, message.Verbatim("…"))
	}
	return message.New("[{entries:commas}]", entries)
}
