package schema

import (
	"slices"
	"strconv"
	"strings"

	"github.com/rulesheet/rulesheet/ingest"
	"github.com/rulesheet/rulesheet/internal/base/lazy"
	"github.com/rulesheet/rulesheet/internal/base/lists"
	"github.com/rulesheet/rulesheet/internal/base/message"
	"github.com/rulesheet/rulesheet/internal/base/problem"
	"github.com/rulesheet/rulesheet/schema/internal/badcell"
	"github.com/rulesheet/rulesheet/schema/internal/celltext"
)

// With `format: luban`, a value's cells are a stream of pieces, from which each single value takes the next.
// A level that has separators takes one piece, and cuts it into a stream of its own.

const (
	lubanNull    = "null"
	lubanNotNull = "{}"
	lubanEmpty   = `""`
	lubanEnd     = "}"
)

// numberedName is the end of a name such as vec3_2, which a second struct for one of Luban's beans has.
var numberedName = lazy.Regexp(`_\d+$`)

// piece is a cell, or a part of one, and the slot that it was typed in.
type piece struct {
	ingest.Cell
	slot int
}

func (p piece) is(text string) bool { return p.Kind == ingest.Text && celltext.Trim(p.Text) == text }

// lubanReader reads one value.
type lubanReader struct {
	parser *parser
	// from is where the cells are, or nil for a text alone.
	from *layer
	// pieces is the stream that is being read, and last the piece that was last taken.
	pieces []piece
	last   piece
	// surplus holds the pieces that no value has taken.
	surplus []piece
}

// luban reads a value from one cell, which must have nothing to spare.
func (p *parser) luban(t *Type, cell ingest.Cell, owner *Vector) (Value, *problem.Problem) {
	if t.IsScalar() {
		if value, ok := lubanWord(t, &cell); ok {
			return value, nil
		}
		return parseOrNone(p, t, cell, owner)
	}
	r := lubanReader{parser: p}
	value, bad := r.cut(t, []piece{{Cell: cell}}, owner)
	if bad == nil && r.surplus != nil {
		bad = surplusPiece(r.surplus[0])
	}
	return value, bad
}

func surplusPiece(p piece) *problem.Problem {
	bad := badcell.New(celltext.Written(p.Cell), message.New("{@cell} comes after the value is complete, so it is not read."),
		message.New("Check that what comes before it is in its place, and take it out."))
	return badcell.In(message.New("a part"), bad)
}

// lubanWord reads the words for null and for an empty text. It rewrites a named or hexadecimal number in the cell.
func lubanWord(t *Type, cell *ingest.Cell) (value Value, ok bool) {
	text := celltext.Trim(cell.Text)
	switch {
	case cell.Kind != ingest.Text:
	case text == lubanNull && t.Nullable():
		return Null(), true
	case text == lubanEmpty && t.noneText() == "" && t.Plain().Kind == KindString:
		return Value{}, true
	case t.Aliases != nil && (*t.Aliases)[text] != "":
		*cell = celltext.Of((*t.Aliases)[text])
	case t.IsInteger() && len(text) > 2 && strings.EqualFold(text[:2], "0x"):
		if n, err := strconv.ParseUint(text[2:], 16, 64); err == nil {
			*cell = celltext.Of(strconv.FormatUint(n, 10))
		}
	}
	return value, false
}

// cut reads a value from the whole of some cells, which its own separators split.
func (r *lubanReader) cut(t *Type, cells []piece, owner *Vector) (Value, *problem.Problem) {
	outer, separators := r.pieces, t.lubanSeparators()
	r.pieces = nil
	for _, cell := range cells {
		r.last = cell
		switch {
		case cell.Kind == ingest.Number && strings.Contains(separators, ","):
			if bad := gluedByExcel(t, cell.Cell, ","); bad != nil {
				return Value{}, bad
			}
			r.pieces = append(r.pieces, cell)
		case cell.Kind == ingest.Text && separators != "":
			for text := range strings.FieldsFuncSeq(cell.Text, func(c rune) bool { return strings.ContainsRune(separators, c) }) {
				r.pieces = append(r.pieces, piece{celltext.Of(text), cell.slot})
			}
		default:
			r.pieces = append(r.pieces, cell)
		}
	}
	value, bad := r.parts(t, owner)
	r.surplus = append(r.surplus, slices.DeleteFunc(r.pieces, func(p piece) bool { return celltext.IsBlank(p.Cell) })...)
	r.pieces = outer
	return value, bad
}

func (t *Type) lubanSeparators() string {
	if t.Kind == KindFlags {
		return t.Separator()
	}
	return t.Sep + t.FieldSep
}

func (r *lubanReader) take(t *Type) *problem.Problem {
	if len(r.pieces) == 0 {
		return badcell.New("", message.New("{@cell} is missing."), message.New("Add {wanted}.", t.wanted()))
	}
	r.last, r.pieces = r.pieces[0], r.pieces[1:]
	return nil
}

// skip takes the next piece if it is one of the words.
func (r *lubanReader) skip(words ...string) bool {
	if len(r.pieces) == 0 || !slices.ContainsFunc(words, r.pieces[0].is) {
		return false
	}
	r.last, r.pieces = r.pieces[0], r.pieces[1:]
	return true
}

func (r *lubanReader) isAtEnd() bool { return len(r.pieces) == 0 || r.skip(lubanEnd) }

// value reads the stream's next value.
func (r *lubanReader) value(t *Type, owner *Vector) (value Value, bad *problem.Problem) {
	slot := r.last.slot
	if len(r.pieces) > 0 {
		slot = r.pieces[0].slot
	}
	switch {
	case t.IsScalar() || t.lubanSeparators() == "":
		value, bad = r.parts(t, owner)
	case (t.Kind == KindList || t.Kind == KindMap) && r.isAtEnd():
		value, _ = noEntries(t, owner)
	default:
		bad = r.take(t)
		if bad == nil {
			value, bad = r.cut(t, []piece{r.last}, owner)
		}
	}
	if r.from != nil {
		value.col = r.from.spot(slot)
	}
	return value, bad
}

// parts reads a value from the stream as it is now cut.
func (r *lubanReader) parts(t *Type, owner *Vector) (Value, *problem.Problem) {
	switch {
	case t.Optional && r.skip(lubanNull):
		return Null(), nil
	case t.Kind == KindList, t.Kind == KindMap:
		return r.entries(t, owner)
	case t.Kind == KindFlags:
		return r.flags(t, owner)
	case t.Kind == KindStruct:
		if t.Optional {
			r.skip(lubanNotNull, t.Struct.Name, numberedName().ReplaceAllString(t.Struct.Name, ""))
		}
		return r.fields(t, owner)
	}
	if bad := r.take(t); bad != nil {
		return Value{}, bad
	}
	cell := r.last.Cell
	if t.Kind == KindUnion {
		at, bad := r.parser.caseNamed(t.Union, celltext.Written(cell))
		if bad != nil {
			return Value{}, bad
		}
		value, bad := r.fields(t.Union.Cases[at].Type, owner)
		value.variant = uint16(at)
		return value, bad
	}
	if value, ok := lubanWord(t, &cell); ok {
		return value, nil
	}
	return r.parser.cell(t, nil, cell, owner)
}

func (r *lubanReader) fields(t *Type, owner *Vector) (Value, *problem.Problem) {
	parts := owner.arena()
	start := parts.length
	for _, field := range t.Struct.Fields {
		value, bad := r.value(field.Type, parts)
		if bad != nil {
			return Value{}, badcell.In(message.New("the {field}", field.Name), bad)
		}
		parts.append(value)
	}
	return parts.since(start), nil
}

func (r *lubanReader) entries(t *Type, owner *Vector) (Value, *problem.Problem) {
	c := collection{t: t, parts: owner.arena()}
	c.start = c.parts.length
	for n := 1; !r.isAtEnd(); n++ {
		if bad := r.entry(&c); bad != nil {
			return Value{}, badcell.In(message.New("entry {number}", n), bad)
		}
	}
	return c.parts.since(c.start), nil
}

func (r *lubanReader) entry(c *collection) *problem.Problem {
	if c.t.Kind == KindList {
		value, bad := r.value(c.t.Elem, c.parts)
		if bad == nil {
			appendElement(c.t, c.parts, value)
		}
		return bad
	}
	key, bad := r.value(c.t.Key, c.parts)
	found := celltext.Written(r.last.Cell)
	switch {
	case bad != nil:
		return badcell.In(message.New("the key"), bad)
	case key.IsNull():
		return nullKey(found)
	case c.repeats(key.Bare(), c.parts.length):
		return repeatedKey(found, c.t.Key.Text(key))
	}
	value, bad := r.value(c.t.Elem, c.parts)
	if bad != nil {
		return badcell.In(message.New("the value"), bad)
	}
	c.parts.append(key)
	c.parts.append(value)
	return nil
}

// flags reads bits, as Luban does. A number or a member that is the sum of some members stands for those, so that Has finds them.
func (r *lubanReader) flags(t *Type, owner *Vector) (Value, *problem.Problem) {
	parts := owner.arena()
	var numbers []int64
	for len(r.pieces) > 0 {
		sum, err := strconv.ParseInt(celltext.Written(r.pieces[0].Cell), 10, 64)
		if members, isSum := membersOfSum(t.Elem.Enum, sum); err == nil && isSum {
			r.pieces, numbers = r.pieces[1:], append(numbers, members...)
			continue
		}
		value, bad := r.value(t.Elem, parts)
		if bad != nil {
			return Value{}, bad
		}
		members, isSum := membersOfSum(t.Elem.Enum, value.num)
		if !isSum {
			members = []int64{value.num}
		}
		numbers = append(numbers, members...)
	}
	start := parts.length
	for _, number := range lists.Distinct(numbers) {
		parts.append(Value{num: number})
	}
	return finishList(t, parts, start, celltext.Written(r.last.Cell))
}

func membersOfSum(enum *Enum, sum int64) (members []int64, ok bool) {
	for ; sum > 0; sum &= sum - 1 {
		members = append(members, sum&-sum)
	}
	return members, sum == 0 && !slices.ContainsFunc(members, func(number int64) bool { return enum.Member(number) == nil })
}

func wantedLuban(t *Type) message.Text {
	if t.lubanSeparators() == "" {
		return message.New("the parts of a {type}, a cell for each", t)
	}
	return message.New("the parts of a {type}, with {separators:quoted:or} between them", t, strings.Split(t.lubanSeparators(), ""))
}
