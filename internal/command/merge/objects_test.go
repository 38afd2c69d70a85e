package merge_test

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"

	"github.com/rulesheet/rulesheet/internal/testkit/testenv"
)

func pivot(sheet, source string) edit {
	return func(f *excelize.File) error {
		return errors.Join(addTab(sheet)(f), f.AddPivotTable(&excelize.PivotTableOptions{
			DataRange: source, PivotTableRange: sheet + "!A1:B9",
			Rows: []excelize.PivotTableField{{Data: "name"}}, Data: []excelize.PivotTableField{{Data: "price"}},
		}))
	}
}

func spinner(cell, linked string) edit {
	return func(f *excelize.File) error {
		return f.AddFormControl(tab, excelize.FormControl{Cell: cell, CellLink: linked, Type: excelize.FormControlSpinButton})
	}
}

// objectsOf lists a workbook's pivot tables with their sources, and its controls with their cells.
func objectsOf(t *testing.T, data string) (objects []string) {
	partsOf(t, data)
	f, err := excelize.OpenReader(strings.NewReader(data))
	testenv.Check(t, err)
	for _, sheet := range f.GetSheetList() {
		pivots, pivotErr := f.GetPivotTables(sheet)
		controls, controlErr := f.GetFormControls(sheet)
		testenv.Check(t, errors.Join(pivotErr, controlErr))
		for _, p := range pivots {
			objects = append(objects, fmt.Sprint(sheet, " sums ", p.DataRange))
		}
		for _, c := range controls {
			objects = append(objects, fmt.Sprint(c.Cell, " sets ", strings.ReplaceAll(c.CellLink, "$", "")))
		}
	}
	return objects
}

func TestPivotTablesAndControls(t *testing.T) {
	type edits = []edit
	sums, middle, reprice := pivot("Sums", "Items!A1:C4"), insert(3, 9, "Orb", 3), set("C3", 8)
	more := pivot("More", "Items!B1:C4")
	for name, c := range map[string]struct {
		base, one, other edits
		want             string
	}{
		"a pivot table stays":    {edits{sums}, edits{reprice}, edits{set("B2", "Adze")}, "Sums sums Items!A1:C4"},
		"its source grows":       {nil, edits{middle}, edits{sums}, "Sums sums Items!A1:C5"},
		"two pivot tables":       {nil, edits{sums}, edits{more}, "refused: the pivot tables"},
		"a second pivot table":   {edits{sums}, edits{reprice}, edits{more}, "Sums sums Items!A1:C4, More sums Items!B1:C4"},
		"a control stays":        {edits{spinner("E4", "C4")}, edits{reprice}, edits{note("B2", "n")}, "E4 sets C4"},
		"a control moves":        {nil, edits{middle}, edits{spinner("E4", "C4")}, "E5 sets C5"},
		"a control and a note":   {nil, edits{note("B2", "n")}, edits{spinner("E4", "C4")}, "E4 sets C4"},
		"its cell is removed":    {nil, edits{remove(3)}, edits{spinner("E4", "C3")}, "refused: the form controls"},
		"controls on both sides": {nil, edits{spinner("E2", "C2")}, edits{spinner("E4", "C4")}, "refused: the form controls"},
	} {
		t.Run(name, func(t *testing.T) {
			base := itemsBook(t, c.base...)
			sides := []string{edited(t, base, c.one...), edited(t, base, c.other...)}
			for range sides {
				slices.Reverse(sides)
				o := run(t, "t.xlsx", keyedBook, base, sides[0], sides[1])
				if reason, isRefused := strings.CutPrefix(c.want, "refused: "); isRefused || o.refusal != "" {
					if !isRefused || !strings.Contains(o.refusal, reason) {
						t.Errorf("refusal: %q", o.refusal)
					}
				} else if got := strings.Join(objectsOf(t, testenv.Read(t, o.path)), ", "); got != c.want || o.Conflicts != nil {
					t.Errorf("got %s and %v", got, o.Conflicts)
				}
			}
		})
	}
}
