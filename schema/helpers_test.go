package schema_test

import (
	"bytes"
	"encoding/csv"
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"

	"github.com/rulesheet/rulesheet/internal/testkit/testenv"
	"github.com/rulesheet/rulesheet/schema"
	"github.com/rulesheet/rulesheet/schema/diag"
	"github.com/rulesheet/rulesheet/schema/project"
)

const declarations = `version: 1
enums:
  element: [fire, ice, wind]
  kind: {weapon: {value: 10, aliases: [武器]}, armor: 20}
structs:
  cost: {item: int, count: int}
  label: {text: string, size: {type: int, default: 12}}
`

func load(t *testing.T, dir string) *project.Project {
	t.Helper()
	p, err := project.Load(dir, project.Options{AllEditions: true})
	if err != nil {
		t.Fatal(err)
	}
	return p
}

// oneColumn loads a comma file whose one column, x, has these cells.
func oneColumn(t *testing.T, column string, cells ...string) *project.Project {
	t.Helper()
	var sheet bytes.Buffer
	writer := csv.NewWriter(&sheet)
	_ = writer.Write([]string{"x", "row"})
	for _, cell := range cells {
		_ = writer.Write([]string{cell, "row"})
	}
	writer.Flush()
	return load(t, testenv.Folder(t, "-- rulesheet.yaml --\n"+declarations+
		"extraColumns: ignore\ntables:\n  t:\n    source: t.csv\n    columns:\n      x: "+column+"\n-- t.csv --\n"+sheet.String()))
}

// withWorkbook loads a project beside t.xlsx, whose Sheet1 the function fills.
func withWorkbook(t *testing.T, projectFile string, fill func(book *excelize.File)) *project.Project {
	t.Helper()
	dir := testenv.Folder(t, "-- rulesheet.yaml --\n"+declarations+projectFile)
	book := excelize.NewFile()
	fill(book)
	if err := book.SaveAs(filepath.Join(dir, "t.xlsx")); err != nil {
		t.Fatal(err)
	}
	return load(t, dir)
}

func jsonOf(rows *schema.Rows) string {
	var lines []string
	for row := range rows.Len() {
		lines = append(lines, string(rows.AppendJSON(nil, row)))
	}
	return strings.Join(lines, "\n")
}

// brief lists diagnostics as "code file!cell", with the row where there is no cell, and "@edition".
func brief(list []diag.Diagnostic) string {
	var lines []string
	for _, d := range list {
		line := fmt.Sprintf("%s %s", d.Code, d.File)
		if d.Cell() != "" {
			line += "!" + d.Cell()
		} else if d.Row != 0 {
			line += fmt.Sprintf("!%d", d.Row)
		}
		if d.Edition != "" {
			line += "@" + d.Edition
		}
		lines = append(lines, line)
	}
	return strings.Join(lines, "\n")
}

// wantCell checks the only cell of column x: its JSON, or "!code words that the diagnostic has".
func wantCell(t *testing.T, p *project.Project, want string) {
	t.Helper()
	wanted, isProblem := strings.CutPrefix(want, "!")
	if !isProblem {
		if got := jsonOf(p.Build.Tables[0]); got != `{"x":`+want+`}` || len(p.Diagnostics) > 0 {
			t.Errorf("got %s with %v, want %s", got, p.Diagnostics, want)
		}
		return
	}
	code, mention, _ := strings.Cut(wanted, " ")
	if len(p.Diagnostics) != 1 {
		t.Fatalf("got %s with %v, want one %s", jsonOf(p.Build.Tables[0]), p.Diagnostics, code)
	}
	if d := p.Diagnostics[0]; string(d.Code) != code || d.Cell() != "A2" || !strings.Contains(d.Error(), mention) || d.Hint == "" {
		t.Errorf("got %s: %s\nwant %s at A2, with %q and a hint", d.Code, d.Error(), code, mention)
	}
}
