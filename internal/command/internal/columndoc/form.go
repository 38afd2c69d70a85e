package columndoc

import (
	"cmp"
	"math"
	"time"

	"github.com/rulesheet/rulesheet/internal/base/exact"
	"github.com/rulesheet/rulesheet/internal/base/lists"
	"github.com/rulesheet/rulesheet/internal/base/message"
	"github.com/rulesheet/rulesheet/internal/base/words"
	"github.com/rulesheet/rulesheet/schema"
)

var unitNames = map[time.Duration]message.Text{
	time.Millisecond: message.New("milliseconds"), time.Second: message.New("seconds"), time.Minute: message.New("minutes"),
	time.Hour: message.New("hours"), 24 * time.Hour: message.New("days"),
}

// form says how a value of the type is written. A type that has no case here says what it wants.
func form(table *schema.Table, t *schema.Type) []string {
	if t.JSON && t.Union == nil {
		return line("JSON, written as {form}.", t.JSONForm())
	}
	if t.Luban && !t.IsScalar() && t.Kind != schema.KindFlags {
		return line("{wants:capital}.", t.Wants())
	}
	switch t.Kind {
	case schema.KindChance:
		if t.Scale != 0 {
			return line("A chance out of {scale:grouped}, or such as 12.5% or 1/8.", t.Scale)
		}
		return line("A chance, such as 12.5% or 1/8.")
	case schema.KindDuration:
		if t.Unit != 0 {
			return line("A duration in {units}, or such as 1h30m.", unitNames[t.Unit])
		}
		return line("A duration, such as 90s or 1h30m.")
	case schema.KindDate:
		return line("A date, such as 2026-03-04.")
	case schema.KindDateTime:
		return line("A date and time in {zone}, such as 2026-03-04 18:30.", zoneOf(table))
	case schema.KindPath:
		root := cmp.Or(t.Root, message.String("the project's folder"))
		return line("The path of a file in {folder}{?, without its {suffix}}.", root, t.Suffix)
	case schema.KindEnum:
		return enumForm(t.Enum)
	case schema.KindFlags:
		return line("Any of {members:and}, with {separator:quoted} between them.", t.Elem.Enum.Names(), t.Separator())
	case schema.KindList:
		return append(line("A list, with {separator:quoted} between entries. Each entry:", t.Separator()), form(table, t.Elem)...)
	case schema.KindMap:
		pair := t.Key.String() + t.FieldSeparator() + t.Elem.String()
		return line("Pairs, written as {form}.", pair+t.Separator()+pair)
	case schema.KindStruct:
		return line("Written as {form}.", t.StructForm())
	case schema.KindUnion:
		return unionForm(t)
	case schema.KindRef:
		return refForm(t.Ref)
	default:
		return line("{wants:capital}.", t.Wants())
	}
}

func line(template message.Template, args ...any) []string {
	return []string{message.String(template, args...)}
}

// measureText writes a measure (see [schema.Type.Exact]) in the type's own terms, or is empty if a plain number will do.
func measureText(t *schema.Type, measure exact.Rat) string {
	switch t.Kind {
	case schema.KindChance:
		return measure.Mul(exact.Int(100)).Text() + "%"
	case schema.KindDuration:
		return words.Duration(time.Duration(math.Round(measure.Float() * float64(time.Second))))
	}
	return ""
}

func enumForm(enum *schema.Enum) []string {
	lines := line("One of {members:or}.", enum.Names())
	for _, member := range enum.Values {
		if member.Doc != "" {
			lines = append(lines, member.Name+": "+member.Doc)
		}
	}
	return lines
}

func unionForm(t *schema.Type) []string {
	by := t.Union.By
	written := (*schema.Type).StructForm
	if t.JSON {
		written = (*schema.Type).JSONForm
	}
	if by == nil {
		return line("Written as {forms:or}.", lists.Map(t.Union.Cases, func(c schema.UnionCase) string { return written(c.Type) }))
	}
	lines := line("Depends on {column}:", by.Name)
	for i, c := range t.Union.Cases {
		takes := message.String("blank")
		if c.Type != nil {
			takes = written(t.CaseType(i))
		}
		lines = append(lines, message.String("{tag} → {takes}", by.Type.Text(c.Tag), takes))
	}
	return lines
}

func refForm(ref *schema.Ref) (lines []string) {
	if ref.By == nil {
		lines = line("Refers to {targets:or}.", lists.Map(ref.Targets, targetForm))
	} else {
		lines = line("Depends on {column}:", ref.By.Name)
	}
	for _, c := range ref.Cases {
		takes := message.New("anything, or blank")
		if c.Target != nil {
			takes = targetForm(*c.Target)
		}
		lines = append(lines, message.String("{tag} → {takes}", ref.By.Type.Text(c.Tag), takes))
	}
	if ref.None != "" {
		lines = append(lines, message.String("{value} means nothing.", ref.None))
	}
	return lines
}

func targetForm(target schema.RefTarget) message.Text {
	return message.New("the {column} of a row of {table}", target.Column.Name, target.Table.Name)
}
