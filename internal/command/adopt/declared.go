package adopt

import (
	"slices"
	"strings"

	"github.com/rulesheet/rulesheet/ingest"
	"github.com/rulesheet/rulesheet/internal/base/header"
	"github.com/rulesheet/rulesheet/internal/base/lazy"
	"github.com/rulesheet/rulesheet/internal/base/lists"
	"github.com/rulesheet/rulesheet/internal/command/adopt/preamble"
	"github.com/rulesheet/rulesheet/schema"
)

// declaration is what a sheet's own row of types says of a column.
type declaration struct {
	// scalar is the type of the value or of a list's entries, or nil if it is unknown.
	scalar   *schema.Type
	list     bool
	optional bool
	// named is the name of an enum or struct that is defined elsewhere.
	named         string
	sep, fallback string
	// isOther marks another tool's type that has no match here, and isNumber one that does not say whether it is whole.
	isOther, isNumber bool
	audience          preamble.Mark
}

var declaredKinds = map[string]schema.Kind{
	"int": schema.KindInt, "integer": schema.KindInt, "long": schema.KindInt, "int64": schema.KindInt,
	"int32": schema.KindInt32, "short": schema.KindInt32, "int16": schema.KindInt32, "int8": schema.KindInt32,
	"sbyte": schema.KindInt32, "ushort": schema.KindUint32, "ulong": schema.KindUint64, "single": schema.KindFloat,
	"byte": schema.KindInt32, "uint": schema.KindUint32, "uint32": schema.KindUint32, "uint16": schema.KindUint32,
	"uint8": schema.KindUint32, "uint64": schema.KindUint64,
	"float": schema.KindFloat, "double": schema.KindFloat, "float32": schema.KindFloat, "float64": schema.KindFloat,
	"number": schema.KindFloat, "num": schema.KindFloat,
	"decimal": schema.KindDecimal, "bool": schema.KindBool, "boolean": schema.KindBool,
	"string": schema.KindString, "str": schema.KindString, "text": schema.KindString,
	"date": schema.KindDate, "datetime": schema.KindDateTime, "duration": schema.KindDuration,
}

var (
	// listForm matches int[], []int, repeated int, list<int>, and Luban's list,int and (list#sep=|),int.
	listForm     = lazy.Regexp(`(?i)^(?:\[\](.+)|(.+)\[\]|repeated (.+)|(?:list|array|set)<(.+)>|(int|string|float|bool(?:ean)?)_?(?:array|list)|(?:(?:list|array|set)|\((?:list|array|set)#[^)]*\)),(.+))$`)
	sepOption    = lazy.Regexp(`#sep=([^\s)"#])`)
	groupOption  = lazy.Regexp(`&\s*group\s*=([^&]+)`)
	defaultValue = lazy.Regexp(`[#&]default=([^#&]+)`)
)

func parseDeclaration(text string) (d declaration) {
	text = strings.TrimSpace(text)
	d.readOptions(text)
	if at := strings.LastIndexAny(text, "@:"); at > 0 && preamble.MarkOf(text[at+1:]) != preamble.NoMark {
		text, d.audience = text[:at], preamble.MarkOf(text[at+1:])
	}
	if found := groupOption().FindStringSubmatch(text); found != nil {
		d.audience = groupsMark(found[1])
	}
	if parts := listForm().FindStringSubmatch(text); parts != nil {
		d.list = true
		text = strings.Join(parts[1:], "")
	}
	if strings.HasPrefix(text, "bit&") { // one bit of a byte, as the tables that are dumped from a client have it
		text = "bool"
	}
	if end := strings.IndexAny(text, "#&!"); end >= 0 {
		text = text[:end]
	}
	text, d.optional = strings.CutSuffix(strings.Trim(text, "() "), "?")
	// What follows in brackets is for the other tool: int(Item.Id), dict[3].
	word, _, _ := strings.Cut(strings.ToLower(text), "(")
	other, _, _ := strings.Cut(word, "[")
	d.isOther = lists.OneOf(other, preamble.OtherTypes)
	if kind, known := declaredKinds[word]; known {
		d.scalar, d.isNumber = scalar(kind), lists.OneOf(word, "num number")
	} else if !d.isOther && header.IsIdentifier(ingest.Cell{Kind: ingest.Text, Text: text}) {
		d.named = text[strings.LastIndexByte(text, '.')+1:]
	}
	return d
}

// groupsMark reads Luban's "c,s,e". A client gets only what names it.
func groupsMark(groups string) preamble.Mark {
	marks := lists.Map(strings.Split(groups, ","), preamble.MarkOf)
	switch isClients := slices.Contains(marks, preamble.Client); {
	case slices.Contains(marks, preamble.Everyone), isClients && slices.Contains(marks, preamble.Server):
		return preamble.Everyone
	case isClients:
		return preamble.Client
	}
	return preamble.Server
}

// readOptions takes a separator or a default from a header or a type.
func (d *declaration) readOptions(text string) {
	if found := sepOption().FindStringSubmatch(text); found != nil {
		d.sep = found[1]
	}
	if found := defaultValue().FindStringSubmatch(text); found != nil {
		d.fallback = strings.TrimSpace(found[1])
	}
}

func (d declaration) isNumeric() bool {
	return d.scalar != nil && !d.list && d.scalar.Kind <= schema.KindDecimal
}
