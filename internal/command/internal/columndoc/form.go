package columndoc

import (
	"cmp"
	"strings"
	"time"

	"github.com/rulesheet/rulesheet/internal/base/words"
	"github.com/rulesheet/rulesheet/schema"
)

var unitNames = map[time.Duration]string{
	time.Millisecond: "milliseconds", time.Second: "seconds", time.Minute: "minutes", time.Hour: "hours", 24 * time.Hour: "days",
}

// Form says how a value of the type is written.
func Form(table *schema.Table, t *schema.Type) []string {
	switch t.Kind {
	case schema.KindChance:
		if t.Scale != 0 {
			return []string{"A chance out of " + words.Number(int(t.Scale)) + ", or such as 12.5% or 1/8."}
		}
		return []string{"A chance, such as 12.5% or 1/8."}
	case schema.KindDuration:
		if t.Unit != 0 {
			return []string{"A duration in " + unitNames[t.Unit] + ", or such as 1h30m."}
		}
		return []string{"A duration, such as 90s or 1h30m."}
	case schema.KindDate:
		return []string{"A date, such as 2026-03-04."}
	case schema.KindDateTime:
		return []string{"A date and time in " + cmp.Or(table.Reading.Zone, time.UTC).String() + ", such as 2026-03-04 18:30."}
	case schema.KindPath:
		return []string{"The path of a file in " + cmp.Or(t.Root, "the project's folder") + suffixNote(t) + "."}
	case schema.KindEnum:
		return enumForm(t.Enum)
	case schema.KindFlags:
		return []string{"Any of " + words.And(t.Elem.Enum.Names()) + ", with " + words.Quote(t.Separator()) + " between them."}
	case schema.KindList:
		return append([]string{"A list, with " + words.Quote(t.Separator()) + " between entries. Each entry:"}, Form(table, t.Elem)...)
	case schema.KindMap:
		pair := t.Key.String() + t.FieldSeparator() + t.Elem.String()
		return []string{"Pairs, written as " + pair + t.Separator() + pair + "."}
	case schema.KindStruct:
		return []string{"Written as " + t.StructForm() + "."}
	case schema.KindUnion:
		return unionForm(t)
	case schema.KindRef:
		return refForm(t.Ref)
	default:
		wants := t.Wants()
		return []string{strings.ToUpper(wants[:1]) + wants[1:] + "."}
	}
}

func suffixNote(t *schema.Type) string {
	if t.Suffix == "" {
		return ""
	}
	return ", without its " + t.Suffix
}

func enumForm(enum *schema.Enum) []string {
	lines := []string{"One of " + words.Or(enum.Names()) + "."}
	for _, member := range enum.Values {
		if member.Doc != "" {
			lines = append(lines, member.Name+": "+member.Doc)
		}
	}
	return lines
}

func unionForm(t *schema.Type) []string {
	by := t.Union.By
	lines := []string{"Depends on " + by.Name + ":"}
	for i, c := range t.Union.Cases {
		form := "blank"
		if c.Type != nil {
			form = t.CaseType(i).StructForm()
		}
		lines = append(lines, by.Type.Text(c.Tag)+" → "+form)
	}
	return lines
}

func refForm(ref *schema.Ref) (lines []string) {
	if ref.By == nil {
		names := make([]string, len(ref.Targets))
		for i, target := range ref.Targets {
			names[i] = targetForm(target)
		}
		lines = []string{"Refers to " + words.Or(names) + "."}
	} else {
		lines = []string{"Depends on " + ref.By.Name + ":"}
	}
	for _, c := range ref.Cases {
		form := "anything, or blank"
		if c.Target != nil {
			form = targetForm(*c.Target)
		}
		lines = append(lines, ref.By.Type.Text(c.Tag)+" → "+form)
	}
	if ref.None != "" {
		lines = append(lines, ref.None+" means nothing.")
	}
	return lines
}

func targetForm(target schema.RefTarget) string {
	return "the " + target.Column.Name + " of a row of " + target.Table.Name
}
