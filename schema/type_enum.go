package schema

import (
	"strconv"
	"strings"
	"sync"

	"github.com/rulesheet/rulesheet/ingest"
	"github.com/rulesheet/rulesheet/internal/base/lists"
	"github.com/rulesheet/rulesheet/internal/base/message"
	"github.com/rulesheet/rulesheet/internal/base/problem"
	"github.com/rulesheet/rulesheet/schema/internal/badcell"
	"github.com/rulesheet/rulesheet/schema/internal/celltext"
)

// Enum is a named set of values.
type Enum struct {
	Name, Doc string
	Values    []EnumValue
	Line      int

	lookup enumLookup
}

// EnumValue is one member of an enum.
type EnumValue struct {
	Name, Doc string
	Number    int64
	Aliases   []string
}

// enumLookup finds members by their index in Values.
type enumLookup struct {
	once     sync.Once
	names    []string
	byName   map[string]int
	byFolded map[string]int
	byNumber map[int64]int
}

// inDoubt marks a spelling that fits two members but for its letter case.
const inDoubt = -1

func init() {
	behaviours[KindEnum] = behaviour{
		name:  func(t *Type) string { return t.Enum.Name },
		wants: func(t *Type) message.Text { return message.New("a value of {enum}", t.Enum.Name) },
		parse: parseEnum,
		quick: func(_ *parser, t *Type) quickReader {
			byName := t.Enum.indexed().byName
			return func(cell ingest.Cell) (num, den int64, ok bool) {
				if at, ok := byName[cell.Text]; ok && celltext.IsPlain(cell) {
					return t.Enum.Values[at].Number, 0, true
				}
				return 0, 0, false
			}
		},
		text:       func(t *Type, v Value) string { return t.Enum.Member(v.num).Name },
		appendJSON: textAsJSONString,
		jsonSchema: func(t *Type) *JSONSchema {
			return &JSONSchema{Title: t.Enum.Name, Description: t.Enum.Doc, Type: "string", Enum: t.Enum.Names()}
		},
		compare: compareNumbers,
		vectorJSON: func(t *Type, v *Vector) jsonAppender {
			names := make(map[int64][]byte, len(t.Enum.Values))
			for _, member := range t.Enum.Values {
				names[member.Number] = AppendJSONString(nil, member.Name)
			}
			return func(out []byte, row int) []byte { return append(out, names[v.IntAt(row)]...) }
		},
	}
}

// Names lists the members' names.
func (e *Enum) Names() []string {
	return lists.Map(e.Values, func(member EnumValue) string { return member.Name })
}

// Member returns the member with that number, or nil.
func (e *Enum) Member(number int64) *EnumValue {
	if at := number - 1; at >= 0 && at < int64(len(e.Values)) && e.Values[at].Number == number {
		return &e.Values[at]
	}
	if at, ok := e.indexed().byNumber[number]; ok {
		return &e.Values[at]
	}
	return nil
}

func (e *Enum) indexed() *enumLookup {
	l := &e.lookup
	l.once.Do(func() {
		l.names = e.Names()
		l.byName, l.byFolded, l.byNumber = map[string]int{}, map[string]int{}, map[int64]int{}
		for at, member := range e.Values {
			l.byNumber[member.Number] = at
			for _, name := range append([]string{member.Name}, member.Aliases...) {
				l.byName[name] = at
				if other, taken := l.byFolded[fold(name)]; taken && other != at {
					l.byFolded[fold(name)] = inDoubt
				} else {
					l.byFolded[fold(name)] = at
				}
			}
		}
	})
	return l
}

func fold(name string) string { return strings.ToLower(strings.ToUpper(celltext.Narrow(name))) }

func parseEnum(p *parser, t *Type, cell ingest.Cell, _ *Vector) (Value, *problem.Problem) {
	enum, lookup := t.Enum, t.Enum.indexed()
	if at, ok := lookup.byName[cell.Text]; ok && cell.Kind == ingest.Text {
		return Value{num: enum.Values[at].Number}, nil
	}
	text, ok := celltext.Scalar(cell)
	if !ok {
		return Value{}, badcell.Converted(t.wanted(), cell)
	}
	at, named := lookup.byFolded[fold(text)]
	switch {
	case named && at == inDoubt:
		return Value{}, badcell.New(text, message.New("{@cell} fits two values of {enum} that differ only in letter case.", enum.Name),
			message.New("Type it exactly as one of {names:or}.", lookup.names))
	case named:
		return Value{num: enum.Values[at].Number}, nil
	}
	// "1.000" might be a thousand, so an enum's number has no more decimals than "1.0".
	if digits := strings.TrimSuffix(text, ".0"); celltext.AllDigits(strings.TrimPrefix(digits, "-")) {
		if number, err := strconv.ParseInt(digits, 10, 64); err == nil && enum.Member(number) != nil {
			return Value{num: number}, nil
		}
	}
	hint := message.New("Type {names:or}; or add the value to the enum in the project file.", lookup.names)
	return Value{}, badcell.Mismatch(t.wanted(), celltext.Written(cell), message.Join(p.didYouMean(text, lookup.names), hint))
}
