package check

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/rulesheet/rulesheet/internal/base/exact"
	"github.com/rulesheet/rulesheet/internal/base/lazy"
	"github.com/rulesheet/rulesheet/internal/base/message"
	"github.com/rulesheet/rulesheet/internal/base/words"
	"github.com/rulesheet/rulesheet/schema"
	"github.com/rulesheet/rulesheet/schema/odds"
)

// notation writes sums and differences the way that a column writes its figures.
type notation struct {
	kind schema.Kind
	// per is how 1 is written before the sign: 100, for percentages.
	per      int64
	sign     string
	fraction bool
	// grouped puts commas between thousands; decimalComma puts one for the point.
	grouped, decimalComma bool
}

var (
	groupedNumber = lazy.Regexp(`^\D*[1-9]\d{0,2}(,\d{3})+(\.\d+)?\D*$`)
	commaDecimal  = lazy.Regexp(`^\D*\d+,\d+\D*$`)
)

// notationOf infers the notation from some of a column's cells.
func notationOf(t *schema.Type, written ...string) notation {
	n := unitOf(t, written)
	// "1,250" could be either, and gives way to a cell such as "0,5".
	n.decimalComma = slices.ContainsFunc(written, func(text string) bool {
		return commaDecimal().MatchString(text) && !groupedNumber().MatchString(text)
	})
	n.grouped = !n.decimalComma && slices.ContainsFunc(written, groupedNumber().MatchString)
	return n
}

// unitOf takes the unit from the first of the cells that shows a unit.
func unitOf(t *schema.Type, written []string) notation {
	n := notation{kind: t.Plain().Kind, per: 1}
	if !t.IsExact() && n.kind != schema.KindFloat {
		return n
	}
	for _, text := range written {
		switch {
		case strings.ContainsAny(text, "%％"):
			return notation{per: 100, sign: "%"}
		case strings.Contains(text, "‰"):
			return notation{per: 1000, sign: "‰"}
		case strings.ContainsAny(text, "/／"):
			return notation{per: 1, fraction: true}
		case t.Scale > 0 && strings.ContainsAny(text, "123456789"):
			return notation{per: t.Scale}
		}
	}
	if n.kind == schema.KindChance {
		return notation{per: 100, sign: "%"}
	}
	return n
}

// maxFigure is the longest figure that a message gives exactly.
const maxFigure = 48

// figure is a number as a column would write it.
type figure struct {
	digits  string
	rounded bool
	// inUTC is set for a time, whose digits are in the sheet's zone.
	inUTC string
}

func (f figure) String() string {
	if f.rounded {
		return message.String("about {number}", f.digits)
	}
	return f.digits
}

// stored returns the figure as a baseline holds it.
func (f figure) stored() string {
	if f.rounded {
		return "about " + f.digits
	}
	return cmp.Or(f.inUTC, f.digits)
}

// amount writes a difference between two of the column's values, which may be times.
func (n notation) amount(difference exact.Rat) fmt.Stringer {
	switch n.kind {
	case schema.KindDate:
		return message.New("{days:# day|# days}", difference.Quo(exact.Int(24*60*60)))
	case schema.KindDuration, schema.KindDateTime:
		if nanoseconds, fits := difference.Mul(exact.Int(int64(time.Second))).Int64(); fits {
			return figure{digits: (&schema.Type{Kind: schema.KindDuration}).Text(schema.IntValue(nanoseconds))}
		}
		return message.New("{seconds:grouped} seconds", difference.Text())
	default:
		return n.write(difference)
	}
}

func (n notation) write(number exact.Rat) figure {
	scaled := number.Mul(exact.Int(n.per))
	text, ends := scaled.Decimal()
	if n.grouped {
		text = words.Grouped(text)
	} else if n.decimalComma {
		text = strings.Replace(text, ".", ",", 1)
	}
	text += n.sign
	if n.fraction || !ends {
		text = number.String()
	}
	if len(text) > maxFigure {
		return figure{digits: odds.RoundedTo(scaled, 12) + n.sign, rounded: true}
	}
	return figure{digits: text}
}
