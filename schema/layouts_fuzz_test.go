package schema_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/rulesheet/rulesheet/internal/print/excerpt"
	"github.com/rulesheet/rulesheet/internal/testkit/testenv"
)

// jumbledTables are declarations, each with the headers that it could have.
var jumbledTables = [][2]string{
	{"key: id, columns: {id: int, a: {type: list<int>, down: true, fill: true}, b: int?}", "id,a,b"},
	{"key: id, skipRows: {b: [2, null]}, columns: {id: int, a: {type: list<wave>, down: true, spread: true}}", "id,a,a,a,b"},
	{"key: id, columns: {id: int, a: wave, b: {type: 'map<int,cost>', down: true}}", "id,a.delay,a.foes,a.foes,b.key,b.value"},
	{"key: id, headerRows: 2, columns: {id: int, a: {type: list<cost>, spread: true}}", "id,a,,,\n,item,count,item,count"},
	{"key: id, columns: {id: int, a: {type: 'map<ref<t>,int>', from: 'a{key}'}, b: {type: flags<element>, spread: true}}",
		"id,a1,a2,b.ice"},
	{"key: id, columns: {id: int, a: {type: union, spread: true, to: {x: cost, y: wave}}}", "id,a,a,a,a"},
	{"key: id, columns: {id: int, a: {type: union, spread: true, by: b, to: {1: cost, 2: null}}, b: {type: int, nth: 2}}",
		"id,a,a,b,b"},
	{"layout: record, columns: {id: int, a: {type: 'map<int,int>', down: true, spread: true}}", "id,a,a"},
	{"layout: constants, columns: {a: {type: list<int>, spread: true}}", "name,value\na,1"},
	{"layout: matrix, skipRows: {b: 1}, columns: {id: int, a: int, v: {type: int, default: 1}}", ",1,2,b"},
}

func jumbledSheet(random *rand.Rand, header string, turned bool) string {
	words := strings.Split(",,,,1,1,2,2,3,x,y,1:2,##,##1,a,id,#n", ",")
	var rows [][]string
	for line := range strings.SplitSeq(header, "\n") {
		rows = append(rows, strings.Split(line, ","))
	}
	width := len(rows[0]) + random.IntN(2)
	for range random.IntN(6) {
		rows = append(rows, nil)
	}
	lines := make([]string, max(width, len(rows)))
	for row := range rows {
		for col := range width {
			cell := words[random.IntN(len(words))]
			if col < len(rows[row]) && random.IntN(12) > 0 {
				cell = rows[row][col]
			}
			at := row
			if turned {
				at = col
			}
			lines[at] += cell + ","
		}
	}
	return strings.ReplaceAll(strings.Join(lines, "\n")+"\n", ",\n", "\n")
}

// FuzzLayouts reads jumbled sheets and patches. Whatever they hold, a value is bad only if an error says so, and has a place.
func FuzzLayouts(f *testing.F) {
	for seed := range uint64(100) {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, seed uint64) {
		random := rand.New(rand.NewPCG(seed, 0))
		table, turned := jumbledTables[random.IntN(len(jumbledTables))], random.IntN(3) == 0
		archive := "-- rulesheet.yaml --\n" + declarations +
			"  wave: {delay: int, foes: {type: list<cost>, down: true, spread: true}}\n" +
			fmt.Sprintf("editions: {e: {patch: {t: p.csv}}}\ntables: {t: {source: t.csv, transpose: %t, %s}}\n", turned, table[0]) +
			"-- t.csv --\n" + jumbledSheet(random, table[1], turned) + "-- p.csv --\n" + jumbledSheet(random, table[1], turned)
		p := load(t, testenv.Folder(t, archive))
		if p.Build == nil {
			t.Fatal(p.Diagnostics, archive)
		}
		for i := range p.Diagnostics {
			excerpt.OfSheet(p, &p.Diagnostics[i])
		}
		rows := p.Edition("e").Tables[0]
		for row := range rows.Len() {
			for _, column := range rows.Table.Columns {
				value := rows.At(row, column)
				if value.IsBad() && len(p.Diagnostics) == 0 {
					t.Errorf("row %d has a bad %s and no error:\n%s", row, column.Name, archive)
				}
				if place := rows.RecordPlace(rows.PlaceOfChange(row, column, rows.At(0, column))); value.IsSet() && place.Row == 0 {
					t.Errorf("row %d has no place for %s:\n%s", row, column.Name, archive)
				}
			}
		}
	})
}
