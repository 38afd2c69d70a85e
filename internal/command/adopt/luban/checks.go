package luban

import (
	"cmp"
	"maps"
	"os"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/rulesheet/rulesheet/internal/base/lazy"
	"github.com/rulesheet/rulesheet/internal/base/lists"
	"github.com/rulesheet/rulesheet/internal/command/adopt/plan"
)

// single returns the type of a value with no parts, and adds the settings that it needs.
func (d *draft) single(k *kind, s *shape) (name string, err error) {
	name = k.scalar()
	if k.enum != nil {
		name, err = d.enumName(k.enum)
		if err != nil {
			return "", err
		}
	}
	d.hasTimes = d.hasTimes || name == "datetime"
	if k.isNumber() && s.constants != "" {
		s.hasConstants = true
		s.scalars.Add(true, "aliases", s.constants)
	}
	if targets, mayBeZero := d.refTargets(k); targets != nil {
		zero, _ := d.zero(k)
		s.scalars.Add(mayBeZero && zero != "", "none", plan.Literal(zero))
		return optional("ref<"+strings.Join(targets, "|")+">", k.isNullable || mayBeZero), nil
	}
	if name != "string" {
		return optional(name, k.isNullable), nil
	}
	if settings, mayBeBlank := d.pathSettings(k, s.cells); settings != nil {
		s.scalars = append(s.scalars, settings...)
		return optional("path", k.isNullable || mayBeBlank), nil
	}
	s.scalars.Add(s.keepsSpaces, "trim", "false")
	s.scalars.Add(isTrue(k.attributes["escape"]) && !s.isJSON, "escapes", "true")
	return optional(name, k.isNullable), nil
}

// refTargets returns where a ref may point, or nil if it is none or cannot be checked.
func (d *draft) refTargets(k *kind) (targets []string, mayBeZero bool) {
	var wanted []string
	for _, given := range split(unwrapped(k.attributes["ref"]), ",") {
		name, isOptional := strings.CutSuffix(given, "?")
		mayBeZero = mayBeZero || isOptional
		wanted = append(wanted, split(cmp.Or(d.refGroups[name], name), ",")...)
	}
	for _, given := range wanted {
		name, isOptional := strings.CutSuffix(given, "?")
		mayBeZero = mayBeZero || isOptional
		target := d.refTarget(name)
		if target == "" {
			d.leaveRule("The ref from {table} to {target} is not carried over, since that table's rows or its key are not all here. The values are read unchecked.",
				d.names[d.current], name)
			return nil, false
		}
		targets = append(targets, target)
	}
	return lists.Distinct(targets), mayBeZero
}

// refTarget turns "item.TbItem" or "code@item.TbItem" into the project file's form, or returns "".
func (d *draft) refTarget(given string) string {
	column, name, hasColumn := strings.Cut(given, "@")
	if !hasColumn {
		name = given
	}
	t := lists.Find(d.tables, func(t *table) bool { return fullName(t.Module, t.Name) == name })
	if t == nil || t.bean == nil || t.isPartial || t.isSingle() {
		return ""
	}
	key, _ := t.keys()
	switch {
	case len(key) == 1 && (!hasColumn || column == key[0]) && d.columns[columnID{t, key[0]}]:
		return d.names[t]
	case hasColumn && d.columns[columnID{t, column}]:
		return d.names[t] + "." + column
	}
	return ""
}

// pathSettings returns nil unless a text is a path that can be checked as Luban checks it.
func (d *draft) pathSettings(k *kind, cells *title) (settings plan.Map, mayBeBlank bool) {
	given, isPath := k.attributes["path"]
	if !isPath {
		return nil, false
	}
	style, pattern, _ := strings.Cut(unwrapped(given), ";")
	style, mayBeBlank = strings.CutSuffix(style, "?")
	prefix, suffix, _ := strings.Cut(pattern, "*")
	root := d.option("pathValidator.rootDir")
	isHere := func(text string) bool {
		info, err := os.Stat(d.folder.Abs(join(d.dir, prefix+text+suffix)))
		return err == nil && !info.IsDir()
	}
	// The root is often given on Luban's command line instead.
	if root == "" && cells != nil && cells.someCell(isHere) {
		root = "."
	}
	switch {
	case style != "unity" && style != "normal", prefix != "" && !strings.HasSuffix(prefix, "/"):
		d.leaveRule("The check path={pattern} in {table} is not carried over: a `path` is a file's name under a folder.",
			given, d.names[d.current])
	case root == "" || path.IsAbs(root) || strings.Contains(root, ":"):
		d.leaveRule("The check path={pattern} in {table} is not carried over, since luban.conf gives no relative pathValidator.rootDir. To have it, make the type `path` and give it a `root`.",
			given, d.names[d.current])
	default:
		settings.Add(true, "root", plan.Quote(path.Join(join(d.dir, root), prefix)))
		settings.Add(suffix != "", "suffix", plan.Quote(suffix))
	}
	return settings, mayBeBlank
}

// zero returns what Luban takes a blank for, if anything.
func (d *draft) zero(k *kind) (text string, ok bool) {
	switch {
	case k.enum != nil && !k.isFlags():
		text = d.declaredEnums[k.enum].numbered(0)
		return text, text != ""
	case k.isNumber():
		return "0", true
	case k.scalar() == "bool":
		return "false", true
	}
	return "", k.scalar() == "string"
}

// blank returns a value's default. There is none where Luban would refuse a blank, or the zero that it stands for.
func (d *draft) blank(k *kind, at *title, typeName string) (text string, ok bool) {
	if given := at.options["default"]; given != "" && at.subs == nil && !at.isDown() {
		return given, given != "null" || !k.isNullable
	}
	isChecked := strings.HasPrefix(typeName, "ref<") || typeName == "path" || k.attributes["not-default"] != ""
	if k.hasParts() || strings.HasSuffix(typeName, "?") || isChecked || isTrue(at.options["non_empty"]) {
		return "", false
	}
	text, ok = d.zero(k)
	if given, has := k.attributes["set"]; has {
		ok = ok && slices.Contains(d.choices(k, given), text)
	}
	if pattern, err := regexp.Compile(k.attributes["regex"]); err == nil {
		ok = ok && pattern.MatchString(text)
	}
	if span, isSpan := parseSpan(k.attributes["range"]); isSpan {
		ok = ok && span.holdsZero()
	}
	return text, ok
}

func (d *draft) choices(k *kind, given string) []string {
	return lists.Map(split(unwrapped(given), ",;"), func(choice string) string {
		if declared := d.declaredEnums[k.enum]; declared != nil {
			return declared.spelt(choice)
		}
		return choice
	})
}

// constraints returns the keywords for a type's validators, and for those of its entries.
func (d *draft) constraints(k *kind, field string) (settings plan.Map) {
	attributes := maps.Clone(k.attributes)
	if narrow := scalars[k.name].span; narrow != "" && attributes["range"] == "" {
		attributes["range"] = narrow
	}
	for _, name := range slices.Sorted(maps.Keys(attributes)) {
		keywords, isCarried := d.validator(k, name, attributes[name])
		if !isCarried {
			d.leaveRule("The check {name}={value} on {field} in {table} is not carried over. An `assert` may do its work.",
				name, attributes[name], field, d.names[d.current])
		}
		settings = append(settings, keywords...)
	}
	settings.Add(k.name == "set", "uniqueItems", "true")
	if k.elem != nil {
		entries := d.constraints(k.elem, field)
		settings.Add(entries != nil && k.key == nil, "items", entries.InBraces())
		settings.Add(entries != nil && k.key != nil, "additionalProperties", entries.InBraces())
	}
	checksKeys := func(name string) bool { return k.key.attributes[name] != "" }
	if k.key != nil && slices.ContainsFunc([]string{"range", "set", "regex", "not-default"}, checksKeys) {
		d.leaveRule("The checks on the keys of {field} in {table} are not carried over. An `assert` may do their work.",
			field, d.names[d.current])
	}
	return settings
}

// validator returns the keywords for one of a type's attributes. Those that are not Luban's own check nothing.
func (d *draft) validator(k *kind, name, given string) (keywords plan.Map, isCarried bool) {
	span, isSpan := parseSpan(given)
	switch name {
	case "range":
		return span.bounds(isSpan && k.isNumber())
	case "size":
		return span.sizes(isSpan && k.elem != nil, k.key != nil)
	case "set":
		choices := lists.Map(d.choices(k, given), plan.Literal)
		keywords.Add(!k.hasParts() && choices != nil, "enum", "["+strings.Join(choices, ", ")+"]")
	case "regex":
		_, err := regexp.Compile(given)
		keywords.Add(err == nil && k.scalar() == "string", "pattern", plan.Quote(given))
	case "not-default":
		zero, hasZero := d.zero(k)
		keywords.Add(hasZero && zero != "", "not", "{const: "+plan.Literal(zero)+"}")
		keywords.Add(hasZero && zero == "", "minLength", "1")
		return keywords, hasZero || k.enum != nil && !k.isFlags()
	case "index":
	case "ref", "path":
		return nil, !k.hasParts()
	default:
		return nil, true
	}
	return keywords, keywords != nil
}

// span is a range such as "[1,10)", whose ends may be empty.
type span struct {
	low, high             string
	isLowOpen, isHighOpen bool
}

const number = `(-?\d+(?:\.\d+)?)`

var spanForm = lazy.Regexp(`^(?:([\[(])\s*` + number + `?\s*,\s*` + number + `?\s*([\])])|` + number + `)$`)

func parseSpan(text string) (span, bool) {
	parts := spanForm().FindStringSubmatch(text)
	if parts == nil {
		return span{}, false
	}
	return span{parts[2] + parts[5], parts[3] + parts[5], parts[1] == "(", parts[4] == ")"}, true
}

func (s span) holdsZero() bool {
	low, _ := strconv.ParseFloat(cmp.Or(s.low, "-1"), 64)
	high, _ := strconv.ParseFloat(cmp.Or(s.high, "1"), 64)
	return (low < 0 || low == 0 && !s.isLowOpen) && (high > 0 || high == 0 && !s.isHighOpen)
}

func (s span) bounds(applies bool) (keywords plan.Map, isCarried bool) {
	keywords.Add(applies && s.low != "" && !s.isLowOpen, "minimum", s.low)
	keywords.Add(applies && s.low != "" && s.isLowOpen, "exclusiveMinimum", s.low)
	keywords.Add(applies && s.high != "" && !s.isHighOpen, "maximum", s.high)
	keywords.Add(applies && s.high != "" && s.isHighOpen, "exclusiveMaximum", s.high)
	return keywords, applies
}

func (s span) sizes(applies, isMap bool) (keywords plan.Map, isCarried bool) {
	noun := "Items"
	if isMap {
		noun = "Properties"
	}
	low, lowErr := strconv.Atoi(s.low)
	high, highErr := strconv.Atoi(s.high)
	if s.isLowOpen {
		low++
	}
	if s.isHighOpen {
		high--
	}
	keywords.Add(applies && lowErr == nil && low > 0, "min"+noun, strconv.Itoa(low))
	keywords.Add(applies && highErr == nil, "max"+noun, strconv.Itoa(high))
	return keywords, applies
}
