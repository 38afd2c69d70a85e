package schema_test

import (
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"

	"github.com/rulesheet/rulesheet/internal/testkit/testenv"
	"github.com/rulesheet/rulesheet/schema/diag"
)

// drawn fills a sheet from lines of cells between commas, turned on its side if asked, and merges some ranges.
func drawn(lines, merges string, turned bool) func(*excelize.File) {
	name := func(col, row int) string {
		if turned {
			col, row = row, col
		}
		return diag.Place{Row: row, Col: col}.Cell()
	}
	return func(book *excelize.File) {
		for row, line := range strings.Split(lines, "\n") {
			for col, text := range strings.Split(line, ",") {
				if number, err := strconv.Atoi(text); err == nil {
					_ = book.SetCellValue("Sheet1", name(col+1, row+1), number)
				} else if text != "" {
					_ = book.SetCellValue("Sheet1", name(col+1, row+1), text)
				}
			}
		}
		for merge := range strings.FieldsSeq(merges) {
			first, last, _ := strings.Cut(merge, ":")
			left, top, _ := excelize.CellNameToCoordinates(first)
			right, bottom, _ := excelize.CellNameToCoordinates(last)
			_ = book.MergeCell("Sheet1", name(left, top), name(right, bottom))
		}
	}
}

// TestMergedLayouts reads each sheet upright and transposed. A fault is given as its code and its cell in the upright one.
func TestMergedLayouts(t *testing.T) {
	const wave = "  wave: {delay: int, foes: {type: list<int>, down: true}}\n"
	for _, c := range []struct{ name, table, lines, merges, want string }{{
		"a tall header", "headerRows: 2, columns: {id: int, buy: cost, tag: int, skill: {type: list<int>, spread: true}}",
		"id,buy,,,skill\n,item,count,tag\n1,2,3,4,5,,6", "A1:A2 B1:C1 E1:G2",
		`{"id":1,"buy":{"item":2,"count":3},"tag":4,"skill":[5,6]}`,
	}, {
		"entries under a heading", "headerRows: 2, columns: {pay: {type: list<cost>, spread: true}}",
		"pay\nitem,count,item,count\n1,2,3,4\n,,5,6", "A1:D1",
		`{"pay":[{"item":1,"count":2},{"item":3,"count":4}]}` + "\n" + `{"pay":[{"item":5,"count":6}]}`,
	}, {
		"a merged header that is not spread", "columns: {id: int, skill: list<int>}", "id,skill\n1,2,3", "B1:C1", "read C2",
	}, {
		"a merged header wider than its struct", "columns: {buy: {type: cost, spread: true}}", "buy\n1,2\n1,2,3", "A1:C1", "read C3",
	}, {
		"a bad value under a merged header", "columns: {buy: {type: list<cost>, spread: true}}", "buy\n1,2,3,x", "A1:D1", "type D2",
	}, {
		"cells merged down a record", "key: id, columns: {id: int, name: string, w: {type: list<wave>, down: true}}",
		"id,name,w.delay,w.foes\n1,a,5,1\n,,,2\n,,6,3\n2,,7,4", "A2:A4 B2:B5 C2:C3",
		`{"id":1,"name":"a","w":[{"delay":5,"foes":[1,2]},{"delay":6,"foes":[3]}]}` + "\n" +
			`{"id":2,"name":"a","w":[{"delay":7,"foes":[4]}]}`,
	}, {
		"a hole in a row that is not stored", "key: id, columns: {id: int, xp: {type: list<int>, down: true}}",
		"id,xp\n1,5\n\n,6", "", "required B3",
	}, {
		"entries merged down rows that are not stored", "key: id, columns: {id: int, xp: {type: list<int>, down: true}}",
		"id,xp\n1,5\n\n,6\n\n2,7", "B2:B3 B4:B5 B6:B7", `{"id":1,"xp":[5,5,6,6]}` + "\n" + `{"id":2,"xp":[7,7]}`,
	}, {
		"a record that is one tall row", "key: id, columns: {id: int, xp: {type: list<int>, down: true}}",
		"id,xp\n1,5\n\n2,7", "A2:A3 B2:B3", `{"id":1,"xp":[5]}` + "\n" + `{"id":2,"xp":[7]}`,
	}, {
		"a value merged across keys", `columns: {id: int, res: {type: "map<element,int>", from: "res_{key}"}}`,
		"id,res_fire,res_ice\n1,5", "B2:C2", "read B2",
	}, {
		"a record that is switched off", "key: id, skipRows: {use: no}, columns: {id: int, xp: {type: list<int>, down: true}}",
		"id,xp,use\n1,5\n2,6,no\n,7\n3,8", "C3:C4", `{"id":1,"xp":[5]}` + "\n" + `{"id":3,"xp":[8]}`,
	}, {
		"a matrix", "layout: matrix, columns: {a: int, b: element, v: int}", ",Defence\n,fire,ice\n1,7", "B1:C1 B3:C3",
		`{"a":1,"b":"fire","v":7}` + "\n" + `{"a":1,"b":"ice","v":7}`,
	}} {
		for _, turned := range []bool{false, true} {
			t.Run(c.name+"/"+strconv.FormatBool(turned), func(t *testing.T) {
				table := "tables:\n  t: {source: t.xlsx, transpose: " + strconv.FormatBool(turned) + ", " + c.table + "}\n"
				p := withWorkbook(t, wave+table, drawn(c.lines, c.merges, turned))
				var faults []string
				for _, d := range p.Diagnostics {
					if turned {
						d.Row, d.Col = d.Col, d.Row
					}
					faults = append(faults, string(d.Code)+" "+d.Cell())
				}
				got := strings.Join(faults, "\n")
				if got == "" {
					got = jsonOf(p.Build.Tables[0])
				}
				if got != c.want {
					t.Errorf("got %s\nwant %s\n%v", got, c.want, p.Diagnostics)
				}
			})
		}
	}
}

func TestAMergedKeySuggestsDown(t *testing.T) {
	p := withWorkbook(t, "tables:\n  t: {source: t.xlsx, key: id, columns: {id: int, xp: int}}\n",
		drawn("id,xp\n1,5\n,6", "A2:A3", false))
	if len(p.Diagnostics) != 1 || !strings.Contains(p.Diagnostics[0].Hint, "`down: true`") {
		t.Errorf("got %v", p.Diagnostics)
	}
}

// TestLubanLayouts reads sheets that were laid out for another tool, as they are.
func TestLubanLayouts(t *testing.T) {
	const structs = "  z: {z2: int, z3: int}\n  h: {y2: z, y3: int}\n  y: {y1: int, y2: bool}\n" +
		"  span: {start: date, end: date}\n  d5: {x1: int, time: {type: span, fieldSep: ';'}}\n" +
		"  d2: {x1: int, x2: int}\n  e1: {x1: int, x3: int, x4: int}\n"
	for _, c := range []struct{ file, table, want string }{{
		"multi_level_title.xlsx",
		`key: id, headerRows: 3, columns: {id: int, x1: h, x2: {type: list<z>, from: "*x2", down: true}}`,
		`{"id":1,"x1":{"y2":{"z2":2,"z3":3},"y3":4},"x2":[{"z2":1,"z3":2},{"z2":3,"z3":4}]}`,
	}, {
		"test_desc.xlsx",
		`key: id, headerRows: 3, columns: {id: int, name: string, x3: {type: list<z>, from: "*x3", down: true}}`,
		`{"id":1,"name":"xxx","x3":[{"z2":1,"z3":2},{"z2":3,"z3":4}]}`,
	}, {
		"define_from_excel_one.xlsx",
		`layout: record, transpose: true, headerRows: 2, columns: {unlock_hero: int, e2: y, icons: {type: list<string>, spread: true}}`,
		`{"unlock_hero":20,"e2":{"y1":100,"y2":true},"icons":["icon1","icon2"]}`,
	}, {
		"table_one.xlsx",
		`layout: record, columns: {date: {type: union, spread: true, to: {DemoD2: d2, DemoD5: d5}}}`,
		`{"date":{"$type":"DemoD5","x1":1,"time":{"start":"1982-08-24","end":"1999-09-09"}}}`,
	}, {
		"full_type.xlsx",
		`columns: {k15: {type: list<union>, sep: ";", fieldSep: ",", to: {DemoD2: {type: d2, aliases: 测试别名}, DemoE1: e1}}}`,
		`{"k15":[{"$type":"DemoD2","x1":1,"x2":2},{"$type":"DemoE1","x1":1,"x3":2,"x4":3}]}`,
	}} {
		t.Run(c.file, func(t *testing.T) {
			dir := testenv.Folder(t, "-- rulesheet.yaml --\n"+declarations+structs+
				"extraColumns: ignore\ntables:\n  t: {source: t.xlsx, "+c.table+"}\n")
			testenv.Write(t, filepath.Join(dir, "t.xlsx"), testenv.Read(t, testenv.Shared(t, "data/luban/Datas/test/"+c.file)))
			p := load(t, dir)
			if first, _, _ := strings.Cut(jsonOf(p.Build.Tables[0]), "\n"); first != c.want || len(p.Diagnostics) > 0 {
				t.Errorf("got %s\nwant %s\n%v", first, c.want, p.Diagnostics)
			}
		})
	}
}
