package luban_test

import (
	"bytes"
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"

	"github.com/rulesheet/rulesheet/codegen"
	"github.com/rulesheet/rulesheet/internal/testkit/testenv"
)

const definitions = `-- luban.conf --
{"groups": [{"names": ["c"], "default": true}, {"names": ["s"], "default": true}], "dataDir": "Datas",
"schemaFiles": [{"fileName": "a.xml"}], "targets": [{"name": "client", "groups": ["c"]}, {"name": "server", "groups": ["s"]}]}
-- a.xml --
<module>
<enum name="Use" flags="1"><var name="NONE"/><var name="R"/><var name="W"/><var name="RW" value="R|W"/></enum>
<enum name="Star"><var name="ONE" alias="1"/><var name="TWO" alias="2"/></enum>
<bean name="Point"><var name="x" type="int"/><var name="y" type="int"/></bean>
<bean name="Wave"><var name="delay" type="int"/><var name="mobs" type="list,int"/></bean>
<bean name="Drop" sep=":"><var name="item" type="int"/><var name="weight" type="int" group="s"/></bean>
<bean name="Box"><var name="drops" type="list,Drop"/></bean>
<bean name="Mixed" sep=":"><var name="icon" type="int" group="c"/><var name="weight" type="int" group="s"/></bean>
<bean name="Mob"><var name="id" type="int"/><bean name="Boss"><var name="loot" type="Drop"/></bean></bean>
<table name="t" input="t.xlsx" %s/>
</module>
`

// sample is a table in a workbook, whose cells are parted by tabs.
type sample struct {
	name, attributes, cells, merges string
	// target is the one to export, want its rows, and says what init must say. If it is empty, init has nothing to say of the table.
	target, want, says string
}

func (s sample) layOut(t *testing.T) string {
	if !strings.Contains(s.attributes, "value=") {
		s.attributes += ` value="Row" readSchemaFromFile="1"`
	}
	dir := testenv.Folder(t, fmt.Sprintf(definitions, s.attributes)+"-- Datas/.keep --\n")
	book := excelize.NewFile()
	for y, line := range strings.Split(s.cells, "\n") {
		for x, text := range strings.Split(line, "\t") {
			cell, _ := excelize.CoordinatesToCellName(x+1, y+1)
			if text == "TRUE" {
				testenv.Check(t, book.SetCellBool("Sheet1", cell, true))
			} else if text != "" {
				testenv.Check(t, book.SetCellStr("Sheet1", cell, text))
			}
		}
	}
	for merge := range strings.FieldsSeq(s.merges) {
		first, last, _ := strings.Cut(merge, ":")
		testenv.Check(t, book.MergeCell("Sheet1", first, last))
	}
	testenv.Check(t, book.SaveAs(filepath.Join(dir, "Datas", "t.xlsx")))
	return dir
}

func run(t *testing.T, samples []sample) {
	for _, s := range samples {
		t.Run(s.name, func(t *testing.T) {
			dir := s.layOut(t)
			result := migrate(t, dir)
			// One entry is always for the enum Star.
			isSilent := len(result.LeftOut)+len(result.Doubts) == 1
			if result.Errors > 0 || isSilent != (s.says == "") || !strings.Contains(result.String(), s.says) {
				t.Fatalf("want %q in:\n%s", s.says, result)
			}
			p := load(t, dir, "")
			var out bytes.Buffer
			testenv.Check(t, codegen.WriteJSON(&out, p.Build.ForTarget(p.Spec.Target(s.target))))
			got := strings.TrimPrefix(strings.TrimPrefix(strings.ReplaceAll(out.String(), "\n", ""), `{"tables":{`), `"t":`)
			if got := strings.TrimSuffix(got, "}}"); got != s.want {
				t.Errorf("got %s, want %s", got, s.want)
			}
			wantTemplate(t, dir)
		})
	}
}

// column returns a sheet with an id, and a column with these cells.
func column(name, kind string, cells ...string) string {
	text := "##var\tid\t" + name + "\n##type\tint\t" + kind
	for i, cell := range cells {
		text += fmt.Sprintf("\n\t%d\t%s", i+1, cell)
	}
	return text
}

func TestNoTargetGetsWhatLubanKeepsFromIt(t *testing.T) {
	const secretCode = "##var\tid\tcode\n##type\tint\tint&group=s\n\t1\t7"
	run(t, []sample{
		{name: "a field", cells: column("v", "Box", "1:50"), target: "client", want: `[{"id":1}]`,
			says: "column v of t is kept from client, as Luban keeps weight"},
		{name: "its own target", cells: column("v", "Drop", "1:50"), target: "server", want: `[{"id":1,"v":{"item":1,"weight":50}}]`,
			says: "kept from client"},
		{name: "a field for each", cells: column("v", "Mixed", "1:50"), want: `[{"id":1}]`, says: "icon and weight within it leave no"},
		{name: "a row's own bean", attributes: `value="Mob"`, cells: "##var\t$type\tid\tloot\n\tBoss\t1\t1:50", target: "client",
			want: `[{"id":1}]`, says: "column details of t is kept from client"},
		{name: "an index", attributes: `index="id,code"`, cells: secretCode, target: "client", want: `[{"id":1}]`},
		{name: "a key", attributes: `index="code"`, cells: secretCode, target: "client", says: "Only server can have the table t"},
		{name: "every column", attributes: `mode="list"`, cells: "##var\tn\n##type\tint&group=s\n\t1", target: "client"},
	})
}

// The values are those that Luban 4.8 gives.
func TestValuesAsLubanGivesThem(t *testing.T) {
	run(t, []sample{
		{name: "a full-width comma", cells: column("v", "(list#sep=,),string", "a，b,c"), want: `[{"id":1,"v":["a，b","c"]}]`},
		{name: "flags of several bits", cells: column("v", "Use", "RW", "3", "R|RW", "NONE"),
			want: `[{"id":1,"v":["R","W"]},{"id":2,"v":["R","W"]},{"id":3,"v":["R","W"]},{"id":4,"v":[]}]`},
		{name: "an empty default", cells: column(`v#default=""`, "string", ""), want: `[{"id":1,"v":""}]`},
		{name: "a null default", cells: column("v#default=null", "int?", ""), want: `[{"id":1,"v":null}]`},
		{name: "null beside a default", cells: column("v#default=5", "int?", "", "null"), want: `[{"id":1,"v":5},{"id":2,"v":null}]`},
		{name: "a hexadecimal default", cells: column("v#default=0x10", "int", ""), want: `[{"id":1,"v":16}]`},
		{name: "records with no key", attributes: `mode="list"`, cells: column("*v", "list,int", "1") + "\n\t\t3",
			want: `[{"id":1,"v":[1,3]}]`},
		{name: "merges within a record and an entry", merges: "C1:D1 B4:B6 C4:C5",
			cells: column("*v", "list,Wave") + "\n##var\t\tdelay\t*mobs\n\t1\t1\t5\n\t\t\t6\n\t\t2\t7",
			want:  `[{"id":1,"v":[{"delay":1,"mobs":[5,6]},{"delay":2,"mobs":[7]}]}]`},
		{name: "tags that share a key", cells: column("v", "int", "1") + "\ndev\t2\t2\nlive\t2\t3", want: `[{"id":1,"v":1}]`,
			says: `lacks 2 rows tagged "dev" or "live"`},
	})
}

func TestOtherValuesArePointedOut(t *testing.T) {
	run(t, []sample{
		{name: "## outside column A", cells: "##var\t#note\tid\n##type\t\tint\n\t## boss\t1\n\t\t2\n\t## end", want: `[{"id":2}]`,
			says: "B3:C3: The row's first filled cell starts with ##"},
		{name: "a merge across entries", merges: "C1:D1 C4:C5",
			cells: column("*v", "list,Point") + "\n##var\t\tx\ty\n\t1\t1\t2\n\t\t\t3",
			want:  `[{"id":1,"v":[{"x":1,"y":2},{"x":1,"y":3}]}]`, says: "C4:C5 is merged"},
		{name: "a merge across records", merges: "C3:C4", cells: "##var\tid\tn\t*v\n##type\tint\tint\tlist,int\n\t1\t5\t1\n\t2\t\t4",
			want: `[{"id":1,"n":5,"v":[1]},{"id":2,"n":5,"v":[4]}]`, says: "C3:C4 is merged"},
		{name: "cells that Luban passes over", merges: "C1:D1", cells: column("v", "(list#sep=,),int", "1,2\t3"),
			want: `[{"id":1,"v":[1,2,3]}]`, says: "all of C3:D3 is read"},
		{name: "a blank entry", merges: "C1:D1 C3:D3", cells: column("v", "map,int,Point") + "\n##var\t\t7\n##var\t\tx\ty\n\t1",
			want: `[{"id":1,"v":{}}]`, says: "C5:D5 has a key with nothing under it"},
		{name: "a boolean as a text", cells: column("v", "string", "TRUE"), want: `[{"id":1,"v":"TRUE"}]`, says: "C3 is a boolean"},
		{name: "an alias that is a number", cells: column("v", "Star", "1"), want: `[{"id":1}]`, says: "its enum Star is not"},
	})
}

func TestWorstLossesArePrintedFirst(t *testing.T) {
	dir := sample{cells: column("v#format=lua", "Point", "{1,2}")}.layOut(t)
	xml := filepath.Join(dir, "a.xml")
	testenv.Write(t, xml, strings.Replace(testenv.Read(t, xml), `input="t.xlsx"`, `input="t.xlsx,more"`, 1))
	for i := range 30 {
		testenv.Write(t, filepath.Join(dir, "Datas", fmt.Sprintf("a%d.csv", i)), "old\n")
		testenv.Write(t, filepath.Join(dir, "Datas", "more", fmt.Sprintf("%d.json", i)), "{}")
	}
	result := migrate(t, dir)
	if text := result.String(); !strings.Contains(text, "The column v of t") || strings.Contains(text, "No table reads it") {
		t.Error(text)
	}
	if result.LeftOut[0].File != "Datas/a0.csv" {
		t.Errorf("the list for programs starts with %s", result.LeftOut[0].File)
	}
}

// With no definition of its enum, the sheet is guessed at.
func TestGuessedSheetKeepsItsGroups(t *testing.T) {
	dir := testenv.Folder(t, `-- mobs.csv --
##var,id,kind,odds,icon
##type,int,Kind,int&group=s,"string&group=c,e"
,1,Boss,5,a
`)
	migrate(t, dir)
	mobs := load(t, dir, "").Spec.Table("mobs")
	got := fmt.Sprint(mobs.Column("kind").Only, mobs.Column("odds").Only, mobs.Column("icon").Only)
	if got != "[] [server] [client]" {
		t.Errorf("the groups became %s", got)
	}
}
