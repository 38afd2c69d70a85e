package merge_test

import (
	"archive/zip"
	"bytes"
	"encoding/xml"
	"errors"
	"fmt"
	"image"
	"image/png"
	"io"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"

	"github.com/rulesheet/rulesheet/ingest"
	"github.com/rulesheet/rulesheet/internal/testkit/scripttest"
	"github.com/rulesheet/rulesheet/internal/testkit/testenv"
)

const (
	tab       = "Items"
	keyedBook = "source: t.xlsx#Items, key: id, columns: {id: int, name: string, price: int}"
)

// edit is a change that a designer makes.
type edit func(*excelize.File) error

func edited(t testing.TB, book string, edits ...edit) string {
	t.Helper()
	file, err := excelize.OpenReader(strings.NewReader(book))
	testenv.Check(t, err)
	for _, change := range edits {
		testenv.Check(t, change(file))
	}
	var out strings.Builder
	testenv.Check(t, errors.Join(file.Write(&out), file.Close()))
	return out.String()
}

func itemsBook(t testing.TB, edits ...edit) string {
	book, err := scripttest.Workbook(tab, "id,name,price\n1,Axe,5\n2,Bow,7\n3,Cap,9\n")
	testenv.Check(t, err)
	return edited(t, book, edits...)
}

// on splits "Other!A1", and gives "A1" the usual tab.
func on(cell string) (sheet, address string) {
	if sheet, address, ok := strings.Cut(cell, "!"); ok {
		return sheet, address
	}
	return tab, cell
}

func set(cell string, values ...any) edit {
	sheet, address := on(cell)
	return func(f *excelize.File) error { return f.SetSheetRow(sheet, address, &values) }
}

// formula enters a formula with a saved result.
func formula(cell, text string, result int) edit {
	sheet, address := on(cell)
	return func(f *excelize.File) error {
		return errors.Join(f.SetCellValue(sheet, address, result), f.SetCellFormula(sheet, address, text))
	}
}

func insert(row int, values ...any) edit {
	return func(f *excelize.File) error {
		return errors.Join(f.InsertRows(tab, row, 1), set(fmt.Sprint("A", row), values...)(f))
	}
}

func remove(row int) edit { return func(f *excelize.File) error { return f.RemoveRow(tab, row) } }

func style(cell string, s excelize.Style) edit {
	sheet, address := on(cell)
	return func(f *excelize.File) error {
		id, err := f.NewStyle(&s)
		return errors.Join(err, f.SetCellStyle(sheet, address, address, id))
	}
}

func fill(color string) excelize.Style {
	return excelize.Style{Fill: excelize.Fill{Type: "pattern", Pattern: 1, Color: []string{color}}}
}

func note(cell, text string) edit {
	return func(f *excelize.File) error {
		return f.AddComment(tab, excelize.Comment{Cell: cell, Author: text, Text: text})
	}
}

func addTab(name string) edit {
	return func(f *excelize.File) error {
		_, err := f.NewSheet(name)
		return err
	}
}

func validate(cells string, choices ...string) edit {
	return func(f *excelize.File) error {
		rule := excelize.NewDataValidation(true)
		rule.SetSqref(cells)
		return errors.Join(rule.SetDropList(choices), f.AddDataValidation(tab, rule))
	}
}

func picture(cell string, size int) edit {
	return func(f *excelize.File) error {
		var data bytes.Buffer
		err := png.Encode(&data, image.NewGray(image.Rect(0, 0, size, size)))
		return errors.Join(err, f.AddPictureFromBytes(tab, cell, &excelize.Picture{Extension: ".png", File: data.Bytes()}))
	}
}

func macro(code string) edit {
	return func(f *excelize.File) error {
		return f.AddVBAProject([]byte("\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + code))
	}
}

// partsOf returns a workbook's parts, having seen that each is well formed, and that each link leads to one.
func partsOf(t testing.TB, book string) map[string]string {
	t.Helper()
	reader, err := zip.NewReader(strings.NewReader(book), int64(len(book)))
	testenv.Check(t, err)
	parts := map[string]string{}
	for _, file := range reader.File {
		data, _ := fs.ReadFile(reader, file.Name)
		if _, again := parts[file.Name]; again {
			t.Errorf("%s is there twice", file.Name)
		}
		parts[file.Name] = string(data)
	}
	for name, text := range parts {
		if !strings.HasSuffix(name, ".xml") && !strings.HasSuffix(name, ".rels") {
			continue
		}
		ids := map[string]bool{}
		for decoder := xml.NewDecoder(strings.NewReader(text)); ; {
			token, err := decoder.Token()
			if errors.Is(err, io.EOF) {
				break
			} else if err != nil {
				t.Fatalf("%s: %v", name, err)
			}
			if start, ok := token.(xml.StartElement); ok {
				checkElement(t, parts, name, start, ids)
			}
		}
	}
	return parts
}

func checkElement(t testing.TB, parts map[string]string, part string, start xml.StartElement, ids map[string]bool) {
	attrs := map[string]string{}
	folder, base := filepath.Split(part)
	for _, attr := range append(start.Attr, xml.Attr{Name: start.Name}) {
		attrs[attr.Name.Local] = attr.Value
		if space := attr.Name.Space; space != "" && space != "xmlns" && !strings.Contains(space, ":") {
			t.Errorf("%s does not declare %s", part, space)
		} else if strings.HasSuffix(space, "/relationships") && attr.Value != "" &&
			!strings.Contains(parts[folder+"_rels/"+base+".rels"], `"`+attr.Value+`"`) {
			t.Errorf("%s lacks the link %s", part, attr.Value)
		}
	}
	if start.Name.Local != "Relationship" {
		return
	}
	target, isAbsolute := strings.CutPrefix(attrs["Target"], "/")
	if !isAbsolute {
		target = filepath.ToSlash(filepath.Join(folder, "..", target))
	}
	if _, has := parts[target]; ids[attrs["Id"]] || !has && attrs["TargetMode"] == "" {
		t.Errorf("%s has the bad link %v", part, attrs)
	}
	ids[attrs["Id"]] = true
}

// valuesOf returns every cell as a table would read it.
func valuesOf(t testing.TB, data string) string {
	t.Helper()
	book, err := ingest.Parse("t.xlsx", []byte(data), ingest.Options{})
	testenv.Check(t, err)
	var out strings.Builder
	for _, name := range book.Names() {
		sheet, err := book.Sheet(name)
		testenv.Check(t, err)
		fmt.Fprintln(&out, name, sheet.Merges)
		for i := range sheet.Len() {
			for col, cell := range sheet.Row(i).Cells() {
				fmt.Fprintf(&out, "%d,%d %q %q\n", sheet.Row(i).Number(), col, cell.Plain(), cell.Shown())
			}
		}
	}
	return out.String()
}

// describe adds to valuesOf all else that the cases edit, as another library reads it.
func describe(t testing.TB, data string) string {
	t.Helper()
	f, err := excelize.OpenReader(strings.NewReader(data))
	testenv.Check(t, err)
	lines := []string{fmt.Sprint(f.GetDefinedName())}
	add := func(values ...any) { lines = append(lines, fmt.Sprintln(values...)) }
	for _, sheet := range f.GetSheetList() {
		for i := range 60 {
			cell, _ := excelize.CoordinatesToCellName(1+i%6, 1+i/6)
			text, _ := f.GetCellFormula(sheet, cell)
			id, _ := f.GetCellStyle(sheet, cell)
			s, _ := f.GetStyle(id)
			_, link, _ := f.GetCellHyperLink(sheet, cell)
			if bold := s.Font != nil && s.Font.Bold; text != "" || link != "" || bold || s.Fill.Color != nil {
				add(sheet, cell, strings.ReplaceAll(text, "'", ""), link, bold, s.Fill.Color)
			}
			width, _ := f.GetColWidth(sheet, cell[:1])
			height, _ := f.GetRowHeight(sheet, 1+i/6)
			if width > 20 || height > 20 {
				add(sheet, cell, int(width), int(height))
			}
		}
		notes, _ := f.GetComments(sheet)
		for _, n := range notes {
			add(sheet, n.Cell, n.Author, n.Text)
		}
		rules, _ := f.GetDataValidations(sheet)
		for _, rule := range rules {
			add(sheet, rule.Sqref, rule.Formula1)
		}
		formats, _ := f.GetConditionalFormats(sheet)
		for cells, list := range formats {
			s, _ := f.GetConditionalStyle(*list[0].Format)
			add(sheet, cells, list[0].Criteria, s.Fill.Color)
		}
		tables, _ := f.GetTables(sheet)
		for _, table := range tables {
			add(sheet, table.Name, table.Range)
		}
		add(f.GetPictureCells(sheet))
		add(f.GetSheetVisible(sheet))
	}
	slices.Sort(lines)
	return valuesOf(t, data) + strings.Join(lines, "") + partsOf(t, data)["xl/vbaProject.bin"]
}

func highlight(cells, condition, color string) edit {
	return func(f *excelize.File) error {
		s := fill(color)
		id, err := f.NewConditionalStyle(&s)
		return errors.Join(err, f.SetConditionalFormat(tab, cells,
			[]excelize.ConditionalFormatOptions{{Type: "formula", Criteria: condition, Format: &id}}))
	}
}

func table(cells string) edit {
	return func(f *excelize.File) error {
		_ = f.DeleteTable("Stock") // there may be none
		return f.AddTable(tab, &excelize.Table{Range: cells, Name: "Stock"})
	}
}

type bookCase struct {
	name string
	// want holds the edits that make the result from the base.
	base, ours, theirs, want []edit
	refusal                  string
}

func bookCases() []bookCase {
	type edits = []edit
	bold, percent := excelize.Style{Font: &excelize.Font{Bold: true}}, "0.0%"
	both := fill("FF0000")
	both.Font = bold.Font
	top, reprice := insert(2, 9, "Orb", 3), set("C3", 8)
	wide := func(f *excelize.File) error { return f.SetColWidth(tab, "B", "B", 30) }
	high := func(f *excelize.File) error { return f.SetRowHeight(tab, 3, 40) }
	link := func(cell string) edit {
		return func(f *excelize.File) error {
			return f.SetCellHyperLink(tab, cell, "https://example.com/"+cell, "External")
		}
	}
	join := func(from, to string) edit { return func(f *excelize.File) error { return f.MergeCell(tab, from, to) } }
	rename := func(f *excelize.File) error { return f.SetSheetName(tab, "My goods") }
	drop := func(f *excelize.File) error { return f.DeleteSheet("Other") }
	name := func(name, cells string) edit {
		return func(f *excelize.File) error {
			return f.SetDefinedName(&excelize.DefinedName{Name: name, RefersTo: cells})
		}
	}
	recalculate := func(f *excelize.File) error {
		return f.SetCalcProps(&excelize.CalcPropsOptions{FullCalcOnLoad: new(true)})
	}
	other := edits{addTab("Other"), set("Other!A1", "x", 1)}
	return []bookCase{
		{name: "number formats", ours: edits{style("A2", bold), top},
			theirs: edits{set("C3", 0.25), style("C3", excelize.Style{CustomNumFmt: &percent})},
			want:   edits{set("C3", 0.25), style("C3", excelize.Style{CustomNumFmt: &percent}), style("A2", bold), top}},
		{name: "traits of one cell", ours: edits{style("B2", bold), set("B2", "Adze")}, theirs: edits{style("B2", fill("FF0000"))},
			want: edits{style("B2", both), set("B2", "Adze")}},
		{name: "one trait", ours: edits{style("B2", fill("00FF00"))}, theirs: edits{style("B2", fill("FF0000"))},
			want: edits{style("B2", fill("00FF00")), set("B2", "<<<<<<< Axe ||||||| Axe ======= Axe >>>>>>>")}},
		{name: "texts stay text", ours: edits{set("B2", "=1+<a>")}, theirs: edits{set("B2", "_x0041_\n"), set("B3", " & ")},
			want: edits{set("B2", "<<<<<<< =1+<a> ||||||| Axe ======= A\n >>>>>>>"), set("B3", " & ")}},
		{name: "sizes", ours: edits{top}, theirs: edits{wide, high}, want: edits{wide, high, top}},
		{name: "a stale result", base: edits{formula("D2", "C2+C3", 12), formula("D3", "D2*2", 24)},
			ours:   edits{set("C2", 6), formula("D2", "C2+C3", 13), formula("D3", "D2*2", 26)},
			theirs: edits{reprice, formula("D2", "C2+C3", 13), formula("D3", "D2*2", 26)},
			want:   edits{set("C2", 6), reprice, formula("D2", "C2+C3", 14), formula("D3", "D2*2", 28)}},
		{name: "a sound result", base: edits{formula("D3", "FACT(C3)", 5040)}, ours: edits{top},
			theirs: edits{reprice, formula("D3", "FACT(C3)", 40320)},
			want:   edits{reprice, formula("D3", "FACT(C3)", 40320), top}},
		{name: "a script's result", ours: edits{set("B2", "Adze")}, theirs: edits{formula("D3", "C3*2", 0), recalculate},
			want: edits{set("B2", "Adze"), formula("D3", "C3*2", 14)}},
		{name: "a sum loses a row", ours: edits{formula("E1", "SUM(C2:C4)", 21)}, theirs: edits{remove(3)},
			want: edits{remove(3), formula("E1", "SUM(C2:C3)", 14)}},
		{name: "a formula follows its cells", base: other, ours: edits{top, rename},
			theirs: edits{formula("Other!C1", "Items!$C$3*B1", 7)},
			want:   edits{top, rename, formula("Other!C1", "'My goods'!$C$4*B1", 7)}},
		{name: "cells moved on both sides", base: edits{formula("D4", "C4*2", 18)}, ours: edits{top},
			theirs:  edits{insert(3, 8, "Egg", 1)},
			refusal: "Both sides moved the cells"},
		{name: "a formula's cell is removed", ours: edits{remove(3)}, theirs: edits{formula("E1", "C3", 7)}, refusal: "E1"},
		{name: "notes", base: edits{note("B2", "old")}, ours: edits{set("A5", 4), note("B3", "ours")},
			theirs: edits{note("C4", "theirs")},
			want:   edits{set("A5", 4), note("B3", "ours"), note("C4", "theirs")}},
		{name: "their note moves", ours: edits{top}, theirs: edits{note("B3", "n")}, want: edits{top, note("B4", "n")}},
		{name: "one note", ours: edits{note("B3", "a")}, theirs: edits{note("B3", "b")}, refusal: "a note (B3)"},
		{name: "a note on a removed row", ours: edits{remove(3)}, theirs: edits{note("B3", "b")}, refusal: "a note"},
		{name: "rules", ours: edits{top, validate("A2:A5", "1"), highlight("A2:A5", "$C2>1", "00FF00")},
			theirs: edits{validate("B3:B4", "Bow"), highlight("B3:B4", "$C3>5", "FF0000")},
			want: edits{top, validate("A2:A5", "1"), validate("B4:B5", "Bow"), highlight("A2:A5", "$C2>1", "00FF00"),
				highlight("B4:B5", "$C4>5", "FF0000")}},
		{name: "a rule loses its first row", ours: edits{remove(2)}, theirs: edits{highlight("B2:B4", "$C2>5", "FF0000")},
			want: edits{remove(2), highlight("B2:B3", "$C2>5", "FF0000")}},
		{name: "links and names", ours: edits{link("B2"), name("a", "Items!$A$2"), top},
			theirs: edits{link("B3"), name("b", "Items!$C$2:$C$4")},
			want:   edits{link("B2"), link("B3"), name("a", "Items!$A$2"), name("b", "Items!$C$2:$C$4"), top}},
		{name: "a table grows", base: edits{table("A1:C4")}, ours: edits{set("A5", 4), table("A1:C5")},
			theirs: edits{set("A5", 5), table("A1:C5")},
			want:   edits{set("A5", 4), set("A6", 5), table("A1:C6")}},
		{name: "merged cells", ours: edits{top}, theirs: edits{join("C3", "C4")}, want: edits{join("C3", "C4"), top}},
		{name: "merged cells hide an edit", ours: edits{insert(4, 8, "Egg", 1)}, theirs: edits{join("C3", "C4")},
			refusal: "merged cells"},
		{name: "a picture and a macro", ours: edits{top}, theirs: edits{picture("E3", 4), macro("a")},
			want: edits{top, picture("E4", 4), macro("a")}},
		{name: "our picture", base: edits{picture("E3", 4), macro("a")}, ours: edits{reprice}, theirs: edits{top},
			want: edits{reprice, top}},
		{name: "two pictures", ours: edits{picture("E3", 4)}, theirs: edits{picture("E4", 5)}, refusal: "pictures"},
		{name: "two macros", base: edits{macro("a")}, ours: edits{macro("b")}, theirs: edits{macro("c")}, refusal: "macros"},
		{name: "new tabs", ours: other, theirs: edits{addTab("Third"), set("Third!B2", "y"), style("Third!B2", bold)},
			want: append(other, addTab("Third"), set("Third!B2", "y"), style("Third!B2", bold))},
		{name: "one new tab", ours: other, theirs: append(other, set("Other!A2", "y")), want: append(other, set("Other!A2", "y"))},
		{name: "a removed tab", base: other, ours: edits{reprice}, theirs: edits{drop}, want: edits{reprice, drop}},
		{name: "a renamed tab", ours: edits{reprice}, theirs: edits{rename}, want: edits{reprice, rename}},
		{name: "an edited tab removed", base: other, ours: edits{drop}, theirs: edits{set("Other!B1", 2)}, refusal: "removed tab"},
	}
}

func TestWorkbooks(t *testing.T) {
	for _, c := range bookCases() {
		t.Run(c.name, func(t *testing.T) {
			base := itemsBook(t, c.base...)
			o := run(t, "t.xlsx", keyedBook, base, edited(t, base, c.ours...), edited(t, base, c.theirs...))
			if c.refusal != "" || o.refusal != "" {
				if c.refusal == "" || !strings.Contains(o.refusal, c.refusal) {
					t.Errorf("refusal: %q", o.refusal)
				}
				return
			}
			got, want := describe(t, testenv.Read(t, o.path)), describe(t, edited(t, base, c.want...))
			if got != want || len(o.Conflicts) != strings.Count(want, "<<<<<<<")/2 {
				t.Errorf("got %v and\n%s\nwant\n%s", o.Conflicts, got, want)
			}
		})
	}
}

func TestUntouchedPartsAreCopied(t *testing.T) {
	base := itemsBook(t, addTab("Other"), set("Other!A1", "x"), note("B2", "n"), picture("E3", 4), macro("a"))
	ours := edited(t, base, set("B2", "Adze"))
	before := partsOf(t, ours)
	after := partsOf(t, testenv.Read(t, run(t, "t.xlsx", keyedBook, base, ours, edited(t, base, set("B3", "Bolt"))).path))
	for name := range before {
		if after[name] != before[name] != (name == "xl/worksheets/sheet1.xml") {
			t.Errorf("%s is now\n%s", name, after[name])
		}
	}
}

// TestResaved has LibreOffice save one side, which numbers its styles anew and rewrites every part.
func TestResaved(t *testing.T) {
	percent, themed := excelize.Style{NumFmt: 10}, fill("FF0000")
	themed.Font = &excelize.Font{ColorTheme: new(5), ColorTint: 0.6}
	base := itemsBook(t, style("B1", themed), note("B2", "n"), validate("B2:B4", "Axe", "Bow"), set("D2", true, 0.1+0.2),
		formula("D3", "IF(C3>1, C3, FALSE)", 7), highlight("A2:A4", "$C2>5", "00FF00"))
	first := []edit{set("C4", 0.5), style("C4", percent), set("A5", 4, "Dart", 1)}
	recoloured := fill("0000FF")
	recoloured.Font = &excelize.Font{Color: "00FF00"}
	second := []edit{style("B1", recoloured), set("D2", false), note("A3", "m"),
		style("B3", excelize.Style{Font: &excelize.Font{Bold: true}})}
	path := filepath.Join(t.TempDir(), "resaved.xlsx")
	testenv.Write(t, path, edited(t, base, first...))
	testenv.Resave(t, path)
	resaved, plain := testenv.Read(t, path), edited(t, base, second...)
	for _, sides := range [][2]string{{resaved, plain}, {plain, resaved}} {
		o := run(t, "t.xlsx", keyedBook, base, sides[0], sides[1])
		if o.refusal != "" || len(o.Conflicts) > 0 {
			t.Fatal(o.refusal, o.Result)
		}
		merged := testenv.Read(t, o.path)
		if got, want := valuesOf(t, merged), valuesOf(t, edited(t, base, slices.Concat(first, second)...)); got != want {
			t.Errorf("got\n%s\nwant\n%s", got, want)
		}
		for _, want := range []string{"Items B1   false [0000FF]", "Items B3   true", "Items A3 m m", "Items B2:B4",
			"Items A2:A4 $C2>5"} {
			if got := describe(t, merged); !strings.Contains(got, want) {
				t.Errorf("%q is not in\n%s", want, got)
			}
		}
	}
}
