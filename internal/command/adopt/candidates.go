package adopt

import (
	"cmp"
	"errors"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/text/width"

	"github.com/rulesheet/rulesheet/ingest"
	"github.com/rulesheet/rulesheet/internal/base/header"
	"github.com/rulesheet/rulesheet/internal/base/lazy"
	"github.com/rulesheet/rulesheet/internal/base/lists"
	"github.com/rulesheet/rulesheet/schema"
)

const (
	weightWords = "weight chance prob probability odd rate rarity 权重 概率 几率"
	proseWords  = "name title text desc description note comment message label icon path prefab model 名 描述 备注 说明 图标"
)

var (
	separators = []string{"|", ";", ","}
	codeForm   = lazy.Regexp(`^0(\d+|[xX][[:xdigit:]]+)$`)
	// plainDuration leaves out "5m" and "2d", which may be metres and dimensions.
	plainDuration = lazy.Regexp(`(?i)\d ?(s|h|ms|min|day|秒|分|小时|天)|:`)
)

func (c *column) declaredTypes() []*schema.Type {
	d := c.declared
	seps := lists.Filter(separators, func(sep string) bool { return d.list && c.hasSign(sep) })
	switch {
	case d.scalar == nil:
		return nil
	case !d.list || c.gathered != oneCell && seps == nil && d.sep == "":
		return c.declaredScalars()
	case d.sep != "" || seps == nil:
		seps = []string{cmp.Or(d.sep, "|")}
	}
	return lists.Map(seps, func(sep string) *schema.Type { return listOf(d.scalar, sep) })
}

// declaredScalars allows for tools that have one type for all numbers, or for dates with and without a time.
func (c *column) declaredScalars() []*schema.Type {
	switch d := c.declared; {
	case d.isNumber && len(c.distinct) > 0 && !c.has(func(cell ingest.Cell) bool { return strings.Contains(cell.Text, ".") }):
		return []*schema.Type{scalar(schema.KindInt), d.scalar}
	case d.scalar.Kind == schema.KindDate:
		return []*schema.Type{d.scalar, scalar(schema.KindDateTime)}
	}
	return []*schema.Type{c.declared.scalar}
}

func listOf(elem *schema.Type, sep string) *schema.Type {
	return &schema.Type{Kind: schema.KindList, Elem: elem, Sep: sep}
}

// candidates lists the types that a column's name and cells suggest, the narrowest first.
func (t *table) candidates(c *column) (kinds []*schema.Type) {
	add := func(kind schema.Kind, suggested bool) {
		if suggested {
			kinds = append(kinds, scalar(kind))
		}
	}
	percent := c.has(ingest.Cell.Percent) || c.hasSign("%％‰")
	numeric := !c.has(isCode)
	add(schema.KindBool, c.has(isYesOrNo) || isFlagName(c.name) && !c.has(isLargeNumber))
	// "101,102" is a number only by chance where a column holds several things, or ids, which nobody groups.
	if c.hasSign(",") && t.reading.Decimal != ',' &&
		(isIDName(c.name) || isPlural(c.name) && !mentions(c.name, measureWords+" point coin")) {
		kinds = append(kinds, listOf(scalar(schema.KindInt), ","))
	}
	whole := numeric && !percent && (!t.decimalUnknown || !c.hasSign(".,"))
	add(schema.KindInt, whole)
	if whole && c.isAll(isPlainInteger) {
		return kinds
	}
	add(schema.KindUint64, whole && c.has(func(cell ingest.Cell) bool { return len(cell.Text) >= 19 }))
	add(schema.KindChance, percent || c.hasSign("/") && mentions(c.name, weightWords+" p drop crit"))
	add(schema.KindDecimal, percent || numeric && mentions(c.name, weightWords+" price cost"))
	add(schema.KindFloat, numeric)
	add(schema.KindDuration, mentions(c.name, "time duration cooldown cd delay interval wait period 时") ||
		c.has(isDuration))
	dated, of := c.share(couldBeDate)
	add(schema.KindDate, numeric && 3*dated >= of)
	add(schema.KindDateTime, numeric && 3*dated >= of)
	for _, sep := range separators {
		kinds = append(kinds, c.collections(sep)...)
	}
	return kinds
}

// isCode recognises 007, 0x1F and a run of digits too long for any integer.
func isCode(cell ingest.Cell) bool {
	text := strings.TrimSpace(cell.Shown())
	if len(text) < 20 {
		return len(text) > 1 && text[0] == '0' && codeForm().MatchString(text)
	}
	_, err := strconv.ParseUint(text, 10, 64)
	return codeForm().MatchString(text) || errors.Is(err, strconv.ErrRange)
}

func isDuration(cell ingest.Cell) bool {
	text := cell.Text
	hasUnit := strings.ContainsFunc(text, func(r rune) bool { return r == ':' || unicode.IsLetter(r) })
	return cell.Kind == ingest.Time || hasUnit && text[0] <= '9' && plainDuration().MatchString(text)
}

// couldBeDate asks for a year's four digits in a text.
func couldBeDate(cell ingest.Cell) bool {
	digits := 0
	for _, r := range cell.Text {
		digits++
		if !unicode.IsDigit(r) {
			digits = 0
		} else if digits == 4 {
			return true
		}
	}
	return cell.Kind != ingest.Text
}

func isYesOrNo(cell ingest.Cell) bool {
	text := strings.TrimSpace(cell.Text)
	return len(text) <= 5 && text >= "A" && lists.OneOf(strings.ToLower(text), "true false yes no y n 是 否")
}

func isLargeNumber(cell ingest.Cell) bool {
	return !header.IsWords(cell) && !lists.OneOf(strings.TrimSpace(cell.Plain()), "0 1")
}

func isFlagName(name string) bool {
	words := tokens(name)
	return len(words) > 0 && (lists.OneOf(words[0], "is has can needs always never allow enable enabled should") ||
		strings.HasPrefix(name, "是否") ||
		lists.OneOf(words[len(words)-1], "enabled disabled visible hidden active required stackable tradable"))
}

// collections lists the lists and maps that a separator suggests.
func (c *column) collections(sep string) (kinds []*schema.Type) {
	wide := width.Widen.String(sep)
	if !c.hasSign(sep + wide) {
		return nil
	}
	parted, of := c.share(containing(sep + wide))
	// One comma among numbers is more likely a typo than a list.
	if sep == "," && parted == 1 && of > 2 && !isPlural(c.name) {
		return nil
	}
	numbers := []*schema.Type{scalar(schema.KindInt), scalar(schema.KindFloat)}
	kinds = lists.Map(numbers, func(elem *schema.Type) *schema.Type { return listOf(elem, sep) })
	if c.hasSign(":：") {
		for _, key := range []*schema.Type{scalar(schema.KindInt), scalar(schema.KindString)} {
			for _, elem := range numbers {
				kinds = append(kinds, &schema.Type{Kind: schema.KindMap, Key: key, Elem: elem, Sep: sep})
			}
		}
	}
	// Any text is a list of texts, so the entries must look like words, and not like mistyped numbers.
	worded, _ := c.share(header.IsWords)
	plural := isPlural(c.name)
	isProse := func(cell ingest.Cell) bool {
		return sep != "|" && !plural && strings.ContainsAny(cell.Text, " "+wide) ||
			slices.ContainsFunc(strings.Split(cell.Text, sep), func(entry string) bool { return len(entry) > 32 }) ||
			strings.Contains(cell.Text, "\n") || strings.Contains(cell.Text, sep+sep) || strings.HasPrefix(cell.Text, sep)
	}
	if 2*worded > of && !c.has(isNull) && !c.has(isProse) && (plural || 5*parted >= of && !mentions(c.name, proseWords)) {
		kinds = append(kinds, listOf(scalar(schema.KindString), sep))
	}
	return kinds
}

func isPlural(name string) bool {
	words := tokens(name)
	return len(words) > 0 && singular(words[len(words)-1]) != words[len(words)-1] || mentions(name, "list 列表")
}
