package tableau

import (
	"cmp"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/rulesheet/rulesheet/internal/base/exact"
	"github.com/rulesheet/rulesheet/internal/base/lazy"
	"github.com/rulesheet/rulesheet/internal/base/lists"
	"github.com/rulesheet/rulesheet/internal/base/message"
	"github.com/rulesheet/rulesheet/internal/command/adopt/carry"
	"github.com/rulesheet/rulesheet/internal/command/adopt/plan"
)

func (t *table) separator(f *field, name string) string {
	return cmp.Or(f.props[name], t.entry.options[name])
}

// cellType declares a field that has one cell, under a name if that is known.
func (t *table) cellType(f *field, name string, as role) (typeName string, settings plan.Map, err error) {
	t.noteProps(f)
	sep, subsep, isPresent := t.separator(f, "sep"), t.separator(f, "subsep"), f.props.isSet("present")
	if (f.key != nil || f.isList && f.of.scalar == nil) && strings.Contains(subsep, sep) {
		return "", nil, message.Error("The separators of {name}, {outer:quoted} and {inner:quoted}, cannot be told apart.",
			f.name, sep, subsep)
	}
	switch {
	case f.key != nil:
		return t.mapType(f, sep, subsep)
	case f.isList:
		typeName, settings, err = t.entryType(f, name, subsep)
		settings.Add(sep != "|", "sep", plan.Quote(sep))
		settings.Add(f.isKeyed, "uniqueItems", "true")
		settings.Add(isPresent, "minItems", "1")
		return "list<" + typeName + ">", settings, err
	case f.of.scalar != nil:
		return t.scalarType(f, name, as)
	}
	typeName, settings, err = t.entryType(f, name, sep)
	if !isPresent {
		typeName += "?"
	}
	return typeName, settings, err
}

func (t *table) mapType(f *field, sep, subsep string) (typeName string, settings plan.Map, err error) {
	key, value := f.key, f.of
	// A map from an enum has a struct of the two for its value.
	if parts := value.fields; len(parts) == 2 && parts[0].name == "Key" && parts[1].name == "Value" {
		key, value = parts[0].of, parts[1].of
	}
	if key.scalar == nil || !key.scalar.CanBeKey() {
		return "", nil, unknownType(f, key)
	}
	if value.scalar == nil {
		return "", nil, unknownType(f, value)
	}
	if f.props["range"] != "" || f.props["refer"] != "" {
		t.note(f.at, "The range or the reference of the map {name} is not carried over.", f.name)
	}
	settings.Add(sep != "|", "sep", plan.Quote(sep))
	settings.Add(subsep != ":", "fieldSep", plan.Quote(subsep))
	settings.Add(f.props.isSet("present"), "minProperties", "1")
	return "map<" + t.types.Declare(key.scalar) + "," + t.types.Declare(value.scalar) + ">", settings, nil
}

func unknownType(f *field, k *kind) error {
	if _, isBuiltIn := scalars[k.name]; isBuiltIn || k.first != "" || k.fields != nil {
		return message.Error("{name} holds {type}, which rulesheet cannot read there.", f.name, k.name)
	}
	return message.Error("{name} holds {type}, which no sheet defines. If a .proto file does, give init its folder too.",
		f.name, k.name)
}

// entryType declares what a list's entry is, or a struct in one cell, whose fields a separator parts.
func (t *table) entryType(f *field, name, sep string) (typeName string, settings plan.Map, err error) {
	if f.of.scalar != nil {
		if err := t.checkSpelling(f, name); err != nil {
			return "", nil, err
		}
		typeName, limits, _ := t.valueType(f, name)
		settings.Add(limits != nil, "items", limits.InBraces())
		return typeName, settings, nil
	}
	if form := f.props["form"]; form != "" && form != "FORM_DEFAULT" {
		return "", nil, message.Error("{name} is written in protobuf's {form}, which rulesheet does not read.", f.name, form)
	}
	if f.of.fields == nil {
		return "", nil, unknownType(f, f.of)
	}
	if part := lists.Find(f.of.fields, func(part *field) bool { return !part.isScalar() }); part != nil {
		return "", nil, unknownType(f, part.of)
	}
	typeName, err = t.structInCells(f.of)
	settings.Add(sep != ":", "fieldSep", plan.Quote(sep))
	return typeName, settings, err
}

// structInCells declares a struct whose fields are found by position, and so must all be carried over.
func (t *table) structInCells(k *kind) (string, error) {
	var fields plan.Map
	taken := map[string]bool{}
	for _, f := range k.fields {
		typeName, settings, err := t.cellType(f, "", asValue)
		if err != nil {
			return "", err
		}
		fields.Add(true, plan.UniqueName(carry.Name(f.name), taken), plan.Field(typeName, settings))
	}
	return t.declareStruct(k, fields), nil
}

func (t *table) declareStruct(k *kind, fields plan.Map) string {
	if k.isLocal {
		return t.types.Struct(t.entry.name+k.name, fields)
	}
	return t.types.Struct(k.name, fields)
}

func (t *table) unionType(f *field) (typeName string, settings plan.Map, err error) {
	if f.of.hasDefaultCase {
		t.note(f.at, "The default case of {union} is not carried over: a blank is null.", f.of.name)
	}
	var cases plan.Map
	taken := map[string]bool{"": true}
	isNew := func(spelling string) bool {
		was := taken[strings.ToLower(spelling)]
		taken[strings.ToLower(spelling)] = true
		return !was
	}
	for _, c := range lists.Filter(f.of.cases, func(c unionCase) bool { return isNew(carry.Line(c.name)) }) {
		value := "null"
		switch {
		case c.of == nil:
		case c.of.scalar != nil:
			value, err = t.structInCells(&kind{name: f.of.name + c.name, fields: []*field{{name: "Value", of: c.of}}})
		case c.of.fields != nil:
			value, err = t.structInCells(c.of)
		default:
			err = unknownType(f, c.of)
		}
		if err != nil {
			return "", nil, err
		}
		if aliases := lists.Filter(lists.Map(c.aliases, carry.Line), isNew); aliases != nil {
			value = plan.Map{"type: " + value, "aliases: " + plan.Sequence(aliases)}.InBraces()
		}
		cases.Add(true, carry.Line(c.name), value)
	}
	settings.Add(true, "to", cases.InBraces())
	return "union", settings, nil
}

// scalarType declares a single value, and what its blank is.
func (t *table) scalarType(f *field, name string, as role) (typeName string, settings plan.Map, err error) {
	scalar, fallback := f.of.scalar, f.props["default"]
	if err := t.checkSpelling(f, name); err != nil {
		return "", nil, err
	}
	typeName, settings, allows := t.valueType(f, name)
	switch {
	case fallback != "" && (!scalar.Reads(fallback) || !allows(fallback)):
		return "", nil, message.Error("The default of {name}, {default:quoted}, is not a value that it can have.", f.name, fallback)
	case fallback != "":
		settings.Add(true, "default", plan.Literal(fallback))
	case as == asKey || as == asFilledKey || f.props.isSet("present"):
	case as != asValue, strings.HasPrefix(typeName, "ref<"), !allows(scalar.Zero),
		scalar.Name != "string" && (scalar.Zero == "" || t.entry.isSet("fieldpresence")):
		typeName += "?"
		hasZero := scalar.Name == "string" || scalar.Zero != "" && !t.entry.isSet("fieldpresence")
		if hasZero && (name == "" || t.hasBlank(name)) {
			t.note(f.at, "A blank {name} is now null, where Tableau gave {zero:quoted}.", f.name, scalar.Zero)
		}
	default:
		settings.Add(true, "default", plan.Literal(scalar.Zero))
	}
	return typeName, settings, nil
}

// ownSpellings match 1125 and 11:25, which to Tableau are hours and minutes, and units finer than rulesheet's.
var ownSpellings = map[string]func() *regexp.Regexp{
	"duration": lazy.Regexp(`(^|[,;|])(\d{4}|\d{6}|\d\d:\d\d)($|[,;|])|\d[uµn]s`),
	"decimal":  lazy.Regexp(`‱`),
}

// checkSpelling refuses times and fractions that check would refuse with advice that changes their values.
func (t *table) checkSpelling(f *field, name string) error {
	if own := ownSpellings[f.of.scalar.Name]; own != nil {
		if text, found := t.findCell(name, own().MatchString); found {
			return message.Error(
				"{name} has {text:quoted}, in a spelling that only Tableau reads. Write such as 11:25:00, 4ms or 0.1%, and run init again.",
				f.name, text)
		}
	}
	if f.of.scalar.Name == "decimal" && f.isScalar() && t.hasSlash(name) {
		chance := &carry.Scalar{Name: "chance"}
		if text, found := t.findCell(name, func(text string) bool { return text != "" && !chance.Reads(text) }); found {
			return message.Error(
				"{name} has fractions with a slash, which only a chance can be, and {text:quoted} is no chance. Write them all as decimals, and run init again.",
				f.name, text)
		}
	}
	return nil
}

// hasSlash reports whether a column has a fraction such as 1/3, which is no decimal.
func (t *table) hasSlash(name string) bool {
	_, found := t.findCell(name, func(text string) bool { return strings.Contains(text, "/") })
	return found
}

// valueType returns the type of a filled cell, the limits on it, and a test of those.
func (t *table) valueType(f *field, name string) (typeName string, limits plan.Map, allows func(string) bool) {
	scalar := f.of.scalar
	typeName = cmp.Or(t.reference(f), t.types.Declare(scalar))
	t.hasTimes = t.hasTimes || scalar.Name == "datetime"
	if typeName == "decimal" && t.hasSlash(name) {
		typeName = "chance"
	}
	low, high, isPair := strings.Cut(strings.ReplaceAll(f.props["range"], " ", ""), ",")
	isBound := func(text string) bool { return text == "~" || scalar.Reads(text) }
	if !isPair || !scalar.IsInteger() && scalar.Name != "float" || !isBound(low) || !isBound(high) || isBelow(high, low) {
		if f.props["range"] != "" {
			t.note(f.at, "The range {range:quoted} of {name} is not carried over, since it is not one of numbers that fit it.",
				f.props["range"], f.name)
		}
		return typeName, nil, func(string) bool { return true }
	}
	limits.Add(low != "~", "minimum", low)
	limits.Add(high != "~", "maximum", high)
	return typeName, limits, func(text string) bool { return !isBelow(text, low) && !isBelow(high, text) }
}

func isBelow(a, b string) bool {
	x, isNumber := exact.Parse(a)
	y, isOtherNumber := exact.Parse(b)
	return isNumber && isOtherNumber && x.Cmp(y) < 0
}

var referForm = lazy.Regexp(`^\s*(\w+)(?:\((\w+)\))?\.(\w+)\s*$`)

// reference returns the type for a property such as "Item(ItemConf).ID,Equip.ID", or "".
func (t *table) reference(f *field) string {
	var targets []string
	for text := range strings.FieldsFuncSeq(f.props["refer"], func(r rune) bool { return r == ',' }) {
		parts := referForm().FindStringSubmatch(text)
		target := lists.Find(t.tables, func(other *table) bool {
			return parts != nil && other.entry.name == cmp.Or(parts[2], parts[1])
		})
		if target == nil || !target.offers(parts[3], f) {
			t.note(f.at, "The reference of {name} to {target} is not checked, since that is no column of such values in these sheets.",
				f.name, text)
			return ""
		}
		targets = append(targets, target.name+"."+carry.Name(parts[3]))
	}
	if targets == nil {
		return ""
	}
	return "ref<" + strings.Join(lists.Distinct(targets), "|") + ">"
}

// offers reports whether the table will have a column of that name, which a field can refer to.
func (t *table) offers(name string, from *field) bool {
	if _, canSkip := t.skipRows(); !canSkip {
		return false
	}
	for _, l := range t.levels {
		if f := lists.Find(l.fields, func(f *field) bool { return l.prefix+f.name == name }); f != nil && f != from && f.isScalar() {
			own, other := f.of.scalar, from.of.scalar
			return own.CanBeKey() && (own == other || own.IsInteger() && other.IsInteger()) && f.props["default"] == ""
		}
	}
	return false
}

// carriedProps are carried over, or say nothing of the values.
var carriedProps = strings.Fields("range unique refer default fixed size form json_name present optional patch sep subsep pattern")

func (t *table) noteProps(f *field) {
	for _, name := range slices.Sorted(maps.Keys(f.props)) {
		switch {
		case name == "" || slices.Contains(carriedProps, name):
		case name == "?":
			t.note(f.at, "The properties {text:quoted} cannot be read.", f.props[name])
		case name == "aggregate":
			t.note(f.at, "The property aggregate is not carried over: each row keeps its own entries.")
		default:
			t.note(f.at, "The property {name} is not carried over. An assert or a ladder may say the same.", name)
		}
	}
}
