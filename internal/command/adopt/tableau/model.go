package tableau

import (
	"strconv"
	"strings"

	"github.com/emicklei/proto"

	"github.com/rulesheet/rulesheet/internal/command/adopt/carry"
	"github.com/rulesheet/rulesheet/internal/command/adopt/plan"
)

// kind is a type: a scalar or an enum, a struct, or a union. One that is none of these cannot be carried over.
type kind struct {
	name   string
	scalar *carry.Scalar
	fields []*field
	cases  []unionCase
	// first is the name of the first field, which is known before the fields are.
	first string
	// isLocal marks a struct that a sheet's header defines for itself.
	isLocal bool
	// hasDefaultCase marks a union whose blank is one of its cases.
	hasDefaultCase bool
}

type unionCase struct {
	name    string
	aliases []string
	// of is nil for a case with no value.
	of *kind
}

// layout says how a field lies in a sheet.
type layout int

const (
	// oneCell holds a scalar, or all the parts of a struct, a list or a map.
	oneCell layout = iota
	// across is a struct or a union with a column for each field.
	across
	// horizontal is a list or a map in numbered columns.
	horizontal
	// vertical is a list or a map with an entry in each row.
	vertical
)

// field is one of a sheet's or a struct's. The header of a cell is the names of the fields that lead to it, joined.
type field struct {
	name, doc string
	layout    layout
	// of is the type of the value, or of a list's or a map's entries.
	of     *kind
	isList bool
	// key is the type of the keys of a map in one cell. Elsewhere a map is a keyed list, whose entries start with their key.
	key     *kind
	isKeyed bool
	// hasEntryCells says that each entry of a horizontal list is one cell.
	hasEntryCells bool
	props         props
	// at is where it is declared.
	at plan.Area
}

func (f *field) isScalar() bool { return f.of.scalar != nil && !f.isList && f.key == nil }

var scalars = map[string]*carry.Scalar{
	"int32": {Name: "int32", Zero: "0"}, "sint32": {Name: "int32", Zero: "0"}, "sfixed32": {Name: "int32", Zero: "0"},
	"int64": {Name: "int", Zero: "0"}, "sint64": {Name: "int", Zero: "0"}, "sfixed64": {Name: "int", Zero: "0"},
	"uint32": {Name: "uint32", Zero: "0"}, "fixed32": {Name: "uint32", Zero: "0"},
	"uint64": {Name: "uint64", Zero: "0"}, "fixed64": {Name: "uint64", Zero: "0"},
	"float": {Name: "float", Zero: "0", IsFloat32: true}, "double": {Name: "float", Zero: "0"},
	"bool": {Name: "bool", Zero: "false"}, "string": {Name: "string"},
	// A blank of these is null.
	"date": {Name: "date"}, "datetime": {Name: "datetime"}, "google.protobuf.Timestamp": {Name: "datetime"},
	"time": {Name: "duration"}, "duration": {Name: "duration"}, "google.protobuf.Duration": {Name: "duration"},
	"fraction": {Name: "decimal"}, "tableau.Fraction": {Name: "decimal"},
	// These have no counterpart.
	"bytes": nil, "comparator": nil, "version": nil,
}

// kindNamed finds a type from within a message, or with no scope from a sheet.
func (m *migration) kindNamed(name, scope string) *kind {
	name = strings.TrimSpace(name)
	if scalar, isBuiltIn := scalars[name]; isBuiltIn {
		return &kind{name: name, scalar: scalar}
	}
	name, isGlobal := strings.CutPrefix(strings.TrimSuffix(strings.TrimPrefix(name, "enum<"), ">"), ".")
	for ; scope != "" && !isGlobal; scope = scope[:max(0, strings.LastIndexByte(scope, '.'))] {
		if found := m.kinds[scope+"."+name]; found != nil {
			return found
		}
	}
	if found := m.kinds[name]; found != nil {
		return found
	}
	return &kind{name: name}
}

// isSingle reports whether a type's name is a scalar's or an enum's.
func (m *migration) isSingle(name string) bool {
	_, isBuiltIn := scalars[name]
	return isBuiltIn || strings.HasPrefix(name, "enum<") || m.kindNamed(name, "").scalar != nil
}

// props are a field's properties, such as range and refer.
type props map[string]string

func (p props) isSet(name string) bool { return options(p).isSet(name) }

// parseProps reads the text between the braces of `int32|{range:"1,10"}`. What does not parse is the property "?".
func parseProps(text string) props {
	if text == "" {
		return nil
	}
	file, err := proto.NewParser(strings.NewReader("option props = {" + text + "};")).Parse()
	if err == nil && len(file.Elements) == 1 {
		if option, isOption := file.Elements[0].(*proto.Option); isOption {
			return flatten(props{}, "", &option.Constant)
		}
	}
	return props{"?": text}
}

// flatten adds a value of an option, with those inside it under dotted names.
func flatten(into props, name string, value *proto.Literal) props {
	into[name] = value.Source
	if plain, err := strconv.Unquote(`"` + value.Source + `"`); err == nil {
		into[name] = plain
	}
	for _, part := range value.OrderedMap {
		flatten(into, strings.TrimPrefix(name+"."+part.Name, "."), part.Literal)
	}
	return into
}
