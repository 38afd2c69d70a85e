package template

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/xuri/excelize/v2"

	"github.com/rulesheet/rulesheet/internal/base/lists"
	"github.com/rulesheet/rulesheet/internal/command/internal/columndoc"
	"github.com/rulesheet/rulesheet/schema"
)

// dropdown returns the formula of the list that a slot's cells are picked from, or "".
func (w *writer) dropdown(t *tab, s *slot) (formula string, how strictness) {
	switch kind, choices := s.field.Type, columndoc.Choices(s.field); {
	case choices != nil && (kind.IsInteger() || kind.Kind == schema.KindString || kind.Kind == schema.KindEnum):
		return w.list(choices), refuse
	case kind.Kind == schema.KindBool:
		return `"TRUE,FALSE"`, refuse
	case kind.Kind == schema.KindEnum:
		return w.list(namesAndAliases(kind.Enum)), refuse
	case kind.Kind == schema.KindFlags:
		return w.list(kind.Elem.Enum.Names()), allow
	case kind.Kind == schema.KindRef:
		return w.refList(t, s)
	}
	return "", refuse
}

func namesAndAliases(enum *schema.Enum) []string {
	names := enum.Names()
	for _, member := range enum.Values {
		names = append(names, member.Aliases...)
	}
	return names
}

func (w *writer) refList(t *tab, s *slot) (formula string, how strictness) {
	if formula := w.taggedList(t, s); formula != "" {
		return formula, allow
	}
	ref := s.field.Type.Ref
	how = warn
	if ref.None != "" || slices.ContainsFunc(ref.Cases, func(c schema.RefCase) bool { return c.Target == nil }) {
		how = allow
	}
	return w.targetList(ref.AllTargets(), s.form), how
}

// taggedList returns a formula that picks the list by the row's tag, or "".
func (w *writer) taggedList(t *tab, s *slot) string {
	ref := s.field.Type.Ref
	if s.by == nil || t.table.Matrix {
		return ""
	}
	tag := t.Address(s.by.col, s.by.row)
	if !t.Sideways {
		tag = "$" + tag
	}
	formula, closing := "", ""
	for _, c := range ref.Cases {
		if c.Target == nil {
			continue
		}
		if list := w.targetList([]schema.RefTarget{*c.Target}, s.form); list != "" {
			formula += fmt.Sprintf(`,IF(%s&""="%s",%s`, tag, strings.ReplaceAll(ref.By.Type.Text(c.Tag), `"`, `""`), list)
			closing += ")"
		}
	}
	formula = strings.TrimPrefix(formula, ",") + closing
	if len(formula) > maxFormula {
		return ""
	}
	return formula
}

// targetList returns the range of the values that refs may take: the target's
// own cells if they are in the workbook, so that new rows appear in it.
func (w *writer) targetList(targets []schema.RefTarget, f form) string {
	if len(targets) == 1 && w.ranges[targets[0].Column] != "" {
		return w.ranges[targets[0].Column]
	}
	values := targetValues(w.build, targets)
	if len(values) == 0 {
		return ""
	}
	return w.hiddenList(distinct(lists.Map(values, targets[0].Column.Type.Text)), f)
}

func targetValues(build *schema.Build, targets []schema.RefTarget) (values []schema.Value) {
	for _, target := range targets {
		rows, _ := build.Rows(target.Table).EveryEdition()
		for row := range rows.Len() {
			if value := rows.At(row, target.Column); value.IsSet() {
				values = append(values, value)
			}
		}
	}
	return values
}

// list returns a dropdown's formula: the values themselves, if they are few and plain.
func (w *writer) list(values []string) string {
	joined := strings.Join(values, ",")
	isAwkward := func(value string) bool {
		return strings.ContainsAny(value, "\",;\n") || strings.IndexAny(value, "=+-@0") == 0
	}
	if len(joined) > maxFormula-2 || slices.ContainsFunc(values, isAwkward) {
		return w.hiddenList(values, asText)
	}
	return `"` + joined + `"`
}

// hiddenList puts values in a column of the hidden tab, and returns their range.
func (w *writer) hiddenList(values []string, f form) string {
	key := fmt.Sprint(f, strings.Join(values, "\x00"))
	if known, ok := w.lists[key]; ok {
		return known
	}
	if w.listTab == nil {
		w.listTab = w.AddTab("Lists")
		w.listTab.Hidden = true
	}
	col := len(w.lists) + 1
	values = values[:min(len(values), excelize.TotalRows)]
	w.listTab.SetColStyle(col, w.style(cellStyle{form: f}))
	for i, value := range values {
		if number, err := strconv.ParseInt(value, 10, 48); f == asNumber && err == nil {
			w.listTab.SetNumber(col, i+1, strconv.FormatInt(number, 10))
		} else {
			w.listTab.SetText(col, i+1, value)
		}
	}
	w.lists[key] = w.listTab.Range(col, 1, len(values))
	return w.lists[key]
}
