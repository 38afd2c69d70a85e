package workbook

import (
	"cmp"
	"encoding/xml"
	"fmt"
	"slices"
	"strings"

	"github.com/xuri/excelize/v2"

	"github.com/rulesheet/rulesheet/internal/base/lazy"
	"github.com/rulesheet/rulesheet/internal/base/partname"
)

// Draft is a new workbook whose tabs are plain data until it is finished. excelize makes only its styles,
// because each of its calls on a tab costs as much as there are tabs, or the square of the columns.
type Draft struct {
	styles *excelize.File
	err    error
	tabs   []*Sheet
	// byName groups the tabs' names by their start, which a suffix leaves alone.
	byName map[string][]string
}

// NewDraft returns a workbook with no tabs.
func NewDraft() *Draft {
	d := &Draft{styles: excelize.NewFile(), byName: map[string][]string{}}
	d.err = d.styles.SetDocProps(&excelize.DocProperties{Creator: "rulesheet"})
	return d
}

// Style returns the id of a style.
func (d *Draft) Style(style excelize.Style) int {
	id, err := d.styles.NewStyle(&style)
	d.err = cmp.Or(d.err, err)
	return id
}

// HeaderStyle returns the style of a row of names, on a colour that is given as "RRGGBB".
func (d *Draft) HeaderStyle(color string) int {
	return d.Style(excelize.Style{
		NumFmt: TextFormat, Fill: excelize.Fill{Type: "pattern", Pattern: 1, Color: []string{color}},
		Font:      &excelize.Font{Family: "Calibri", Size: 11, Bold: true, Color: "FFFFFF"},
		Alignment: &excelize.Alignment{Vertical: "center"},
	})
}

// AddTab adds a tab with the nearest name that Excel allows.
func (d *Draft) AddTab(wanted string) *Sheet {
	const kept = excelize.MaxSheetNameLength - len("~1000000")
	start, _, _ := strings.Cut(Cut(tabName(wanted, nil), kept), "~")
	start = strings.ToLower(strings.ToUpper(strings.TrimSpace(start)))
	tab := NewSheet(tabName(wanted, slices.Clip(d.byName[start])))
	d.byName[start] = append(d.byName[start], tab.Name)
	d.tabs = append(d.tabs, tab)
	return tab
}

const bookPart = "xl/workbook.xml"

// Bytes finishes the workbook, which must have a tab, and returns its file.
func (d *Draft) Bytes() ([]byte, error) {
	defer func() { _ = d.styles.Close() }() // it only removes temporary files
	blank, err := d.styles.WriteToBuffer()
	if err := cmp.Or(d.err, err); err != nil {
		return nil, err
	}
	a, err := openArchive(blank.Bytes())
	if err != nil {
		return nil, err
	}
	parts := a.changed
	var sheets, links strings.Builder
	var notes []note
	for i, tab := range d.tabs {
		if tab.err != nil {
			return nil, tab.err
		}
		state := "visible"
		if tab.Hidden {
			state = "hidden"
		}
		part := fmt.Sprintf("worksheets/sheet%d.xml", i+1)
		parts["xl/"+part] = tab.markup()
		fmt.Fprintf(&sheets, `<sheet name="%s" sheetId="%d" state=%q r:id="tab%[2]d"/>`, xmlText(tab.Name), i+1, state)
		fmt.Fprintf(&links, `<Relationship Id="tab%d" Type="%s/worksheet" Target=%q/>`, i+1, relationshipTypes, part)
		// The blank workbook lists the first.
		if i > 0 {
			a.types = append(a.types, fmt.Sprintf(`Override PartName="/xl/%s" ContentType=%q/>`, part, contentTypes+"worksheet+xml"))
		}
		notes = append(notes, tab.notes...)
	}
	parts[bookPart] = fmt.Sprintf(`%s<workbook xmlns=%q xmlns:r=%q><bookViews><workbookView/></bookViews><sheets>%s</sheets></workbook>`,
		xml.Header, mainNamespace, relationshipTypes, &sheets)
	linksPart := partname.Relationships(bookPart)
	parts[linksPart] = blankTabLink().ReplaceAllLiteralString(a.read(linksPart), links.String())
	if err := a.addNotes(notes); err != nil {
		return nil, err
	}
	return a.bytes()
}

var blankTabLink = lazy.Regexp(`<Relationship [^>]*/worksheet"[^>]*>(</Relationship>)?`)
