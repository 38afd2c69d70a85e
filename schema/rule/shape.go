package rule

import (
	"slices"
	"time"

	"github.com/rulesheet/rulesheet/internal/base/message"
	"github.com/rulesheet/rulesheet/schema"
)

// sort is a family of values that compare with each other.
type sort uint8

const (
	sortNil sort = iota
	sortNumber
	sortTime
	sortText
	sortEnum
	sortBool
	sortList
	sortMap
	sortRecord
	sortRow
	// sortMixed is a list in brackets whose entries are not alike, which only a key may be.
	sortMixed
)

// shape is an expression's type.
type shape struct {
	sort     sort
	nullable bool
	// origin is the type of the cells that the values come from, or are like; or nil.
	origin *schema.Type
	// computed says that the values may lie outside their origin's range.
	computed  bool
	key, elem *shape
	// table is set for a row.
	table *schema.Table
	// zone is that of the sheet which a date or a time comes from, or nil for UTC.
	zone *time.Location
	// measure is the type of the cells that a computed chance or duration is worked out from, or nil.
	measure *schema.Type
}

var (
	numberShape   = &shape{sort: sortNumber}
	boolShape     = &shape{sort: sortBool}
	textShape     = &shape{sort: sortText}
	durationShape = &shape{sort: sortNumber, origin: &schema.Type{Kind: schema.KindDuration}, computed: true}
)

func shapeOf(t *schema.Type) *shape {
	s := &shape{sort: sortNumber, nullable: t.Nullable(), origin: t}
	switch plain := t.Plain(); plain.Kind {
	case schema.KindString, schema.KindPath:
		s.sort = sortText
	case schema.KindEnum:
		s.sort = sortEnum
	case schema.KindBool:
		s.sort = sortBool
	case schema.KindDate, schema.KindDateTime:
		s.sort = sortTime
	case schema.KindList, schema.KindFlags:
		// A ref that says "none" is left out of its list.
		s.sort, s.elem = sortList, shapeOf(plain.Elem).orNull(plain.Elem.Optional)
	case schema.KindMap:
		s.sort, s.key, s.elem = sortMap, shapeOf(plain.Key), shapeOf(plain.Elem)
	case schema.KindStruct, schema.KindUnion:
		s.sort = sortRecord
	default:
	}
	return s
}

func listOf(elem *shape) *shape { return &shape{sort: sortList, elem: elem} }

func (s *shape) orNull(nullable bool) *shape {
	changed := *s
	changed.nullable = nullable
	return &changed
}

func (s *shape) asComputed() *shape {
	changed := s.orNull(false)
	changed.computed = true
	return changed
}

func (s *shape) is(kind schema.Kind) bool { return s.origin != nil && s.origin.Plain().Kind == kind }

func (s *shape) enum() *schema.Enum { return s.origin.Plain().Enum }

func (s *shape) isTextual() bool { return s.sort == sortText || s.sort == sortEnum }

var sortNouns = map[sort]message.Text{
	sortNil: message.New("nil"), sortNumber: message.New("a number"), sortTime: message.New("a date"),
	sortText: message.New("text"), sortBool: message.New("true or false"), sortList: message.New("a list"),
	sortMap: message.New("a map"), sortRecord: message.New("a struct"), sortMixed: message.New("a list of unlike things"),
}

// noun names the shape for a message.
func (s *shape) noun() message.Text {
	switch {
	case s.sort == sortEnum:
		return message.New("a value of {enum}", s.enum().Name)
	case s.sort == sortRow:
		return message.New("a row of {table}", s.table.Name)
	case s.sort == sortList && s.elem.sort == sortRow:
		return message.New("rows of {table}", s.elem.table.Name)
	case s.is(schema.KindDuration):
		return message.New("a duration")
	}
	return sortNouns[s.sort]
}

// canEqual reports whether values of the two shapes could ever be equal.
func canEqual(s, t *shape) bool {
	switch {
	case s.sort == sortNil || t.sort == sortNil:
		return true
	case s.sort == sortEnum && t.sort == sortEnum && s.enum() != t.enum():
		names := t.enum().Names()
		return slices.ContainsFunc(s.enum().Values, func(v schema.EnumValue) bool { return slices.Contains(names, v.Name) })
	case s.isTextual() && t.isTextual():
		return true
	case s.sort != t.sort || s.sort == sortMap || s.sort == sortMixed:
		return false
	case s.sort == sortList:
		return canEqual(s.elem, t.elem)
	case s.sort == sortRecord:
		return s.origin.Struct == t.origin.Struct && s.origin.Union == t.origin.Union
	}
	return s.table == t.table
}

// either returns the shape of a value that has one of two, or nil if there is none.
func either(s, t *shape) *shape {
	nullable := s.nullable || t.nullable
	switch {
	case s.sort == sortNil:
		return t.orNull(nullable)
	case t.sort == sortNil:
		return s.orNull(nullable)
	case s.isTextual() && t.isTextual() && (s.sort != t.sort || s.sort == sortEnum && s.enum() != t.enum()):
		return textShape.orNull(nullable)
	case !canEqual(s, t):
		return nil
	case s.sort == sortList:
		return listOf(either(s.elem, t.elem)).orNull(nullable)
	case s.origin == nil:
		s = t
	}
	return s.asComputed().orNull(nullable)
}

// demand is what an operator or a function needs of an operand.
type demand struct {
	name  message.Text
	sorts []sort
}

var (
	aBool       = demand{message.New("true or false"), []sort{sortBool}}
	aNumber     = demand{message.New("a number"), []sort{sortNumber}}
	aText       = demand{message.New("text"), []sort{sortText, sortEnum}}
	aList       = demand{message.New("a list or a table"), []sort{sortList}}
	aMap        = demand{message.New("a map"), []sort{sortMap}}
	aSized      = demand{message.New("a list, a map, a table or text"), []sort{sortList, sortMap, sortText, sortEnum}}
	aCollection = demand{message.New("a list, a map or a table"), []sort{sortList, sortMap}}
	anAmount    = demand{message.New("a number, a duration or a date"), []sort{sortNumber, sortTime}}
	inOrder     = demand{message.New("a number, a date, an enum or text"), []sort{sortNumber, sortTime, sortEnum, sortText}}
)
