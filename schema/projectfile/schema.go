package projectfile

import (
	"encoding/json"
	"maps"
	"math"
	"sync"

	"github.com/rulesheet/rulesheet/schema"
	"github.com/rulesheet/rulesheet/schema/constraint"
)

// lastRow is the last row of a workbook.
const lastRow = 1 << 20

// Schema returns the JSON Schema of a project file, for editors.
func Schema() []byte {
	// Nothing in a shape can fail to marshal.
	data, _ := json.MarshalIndent(fileShape(), "", "  ")
	return append(data, '\n')
}

var fileShape = sync.OnceValue(func() *shape {
	s := record("Says what a game's sheets hold and what they mean. Paths are relative to this file.", withReading(settings{
		"version":  choice("The version of this file's format.", version),
		"go":       goShape(),
		"enums":    named("Named sets of values, to use as types.", documented("values", enumShape())),
		"structs":  named("Named records, to use as types.", documented("fields", structShape())),
		"tables":   named("The tables, by name.", tableShape()).filled(),
		"severity": severityShape(),
		"claims":   texts("The sheet of odds that players are told, which must match the true ones."),
		"baseline": text("A file of known faults that `check` excuses."),
		"targets":  targetsShape(),
		"editions": named("Variants of the data, by name.", editionShape()),
	}), "version", "tables")
	s.Dialect, s.Title = "http://json-schema.org/draft-07/schema#", "rulesheet project file"
	return s
})

// withReading adds the settings that both the file and a table may have.
func withReading(known settings) settings {
	maps.Copy(known, settings{
		"encoding":     text("The encoding of text sheets that are not Unicode.").like("gb18030", "shift_jis", "euc-kr", "windows-1252"),
		"delimiter":    text("The character between a text sheet's cells, in quotes, or the word tab.").like(",", ";", "tab"),
		"decimal":      choice("The decimal mark of numbers that are typed as text, in quotes.", ".", ","),
		"dateOrder":    choice("The order of day, month and year in dates such as 03/04/2026.", "dmy", "mdy", "ymd"),
		"timezone":     text("The zone of dates and times that name none. The default is UTC.").like("UTC", "Asia/Seoul", "+09:00"),
		"comment":      text("Rows that start with this mark, or one of a list, are skipped. The default is \"##\"; [] means none.").orList(text("")),
		"extraColumns": choice("What to do about a column that is not declared. The default is warn.", "warn", "ignore", "error"),
	})
	return known
}

func goShape() *shape {
	return record("The Go package that `gen` writes.", settings{
		"package":    text("The package's name."),
		"out":        text("The folder to write it to."),
		"standalone": flag("Write a copy of the run-time library too, so that the game's module needs no dependency."),
		"import":     text("The import path of `out`, for a standalone package. By default the nearest go.mod tells it."),
	})
}

func severityShape() *shape {
	return named("Changes how grave a kind of diagnostic is, by its code.", choice("", "error", "warning", "off"))
}

func targetsShape() *shape {
	target := goShape().or("null")
	target.Description = "A target, and the Go package that it gets."
	target.Settings["go"] = goShape()
	return named("The consumers that `only` can name: a list, or a map that gives each a Go package.", target).orList(text(""))
}

func editionShape() *shape {
	return record("A variant of the data.", settings{
		"tags":   texts("Rows with one of these tags are part of this edition."),
		"patch":  named("For a table, the sheet whose filled cells replace its own.", texts("A sheet with the table's key and any of its other columns.")),
		"claims": texts("The published odds of this edition, in place of the project's."),
	}).or("null")
}

func enumShape() *shape {
	member := record("A member's number, or its settings.", settings{
		"value":   typed("integer", "Its number. The default is one more than the member before."),
		"aliases": cell("Other names that a cell may use for it.").orList(cell("")),
		"doc":     text("What it means. Generated code carries it."),
	}).or("integer null")
	return named("A list of names, numbered from 1; or a map from each name to its number.", member).orList(cell("")).filled()
}

func structShape() *shape {
	return named("The fields, in the order that a cell gives them.", columnShape(fieldSettings())).filled()
}

func columnShape(known settings) *shape {
	return record("A type, or a map with `type` and other settings.", known, "type").or("string").like(schema.KindNames()...)
}

func fieldSettings() settings {
	known := settings{
		"wonFrom": wonFromShape().orList(wonFromShape()).filled(),
		"type": typed("string", "A plain type, an enum, a struct, list<T>, map<K,V>, flags<enum> or ref<table>. With ? at the end, a blank is null.").
			like(schema.KindNames()...),
		"doc":      text("What it holds. Generated code carries it."),
		"default":  cell("The value of a blank cell, written as in a cell."),
		"none":     cell("What a ref's cell holds to refer to nothing, such as 0."),
		"scale":    counting(math.MaxInt64, "The bare number that means certainty, for a chance: 1, 100, 10000."),
		"unit":     choice("What a bare number means, for a duration.", "ms", "s", "m", "h", "d"),
		"trim":     flag("Whether spaces around a string are dropped. The default is true."),
		"sep":      texts("What parts the entries of a list, map or flags, in quotes; the default is \"|\". For lists within lists give several, outermost first."),
		"fieldSep": texts("What parts a struct's fields, or a map's key from its value, in quotes; the default is \":\". Where they nest give several, outermost first."),
		"by":       text("The neighbouring column or field whose value chooses among `to`."),
		"to":       named("For each value of `by`: a tagged ref's table, or a union's struct, or null.", cell("")).filled(),
		"root":     text("The folder in which a path must name a file."),
		"suffix":   text("What is added to a path's cell to make the file's name, such as .png."),
	}
	for _, keyword := range constraint.Keywords {
		known[keyword.Name] = typed(keyword.Takes, keyword.Doc)
	}
	return known
}

func columnSettings() settings {
	known := fieldSettings()
	maps.Copy(known, settings{
		"from": named("The header, where it is not the column's name. \"Skill{n}\" gathers numbered columns into a list; a map gives a header for each field of a struct.",
			text("")).or("string number boolean").filled(),
		"fill":   flag("A blank cell takes the value above it."),
		"unique": flag("No two rows may have the same value."),
		"only":   texts("The targets that get this column. The default is all."),
	})
	return known
}

func tableShape() *shape {
	assert := record("A rule that each row must satisfy.", settings{
		"that":    typed("string", "An expression over the row's columns, such as min_level <= max_level."),
		"message": text("What to tell the designer when a row breaks it."),
	}, "that").or("string")
	return record("A table.", withReading(withMeanings(settings{
		"source":    texts("The sheet: items.csv, design.xlsx#Items, a glob, or a list of these."),
		"doc":       text("What the table holds. Generated code carries it."),
		"row":       text("The name of the Go type of a row."),
		"key":       texts("The column, or list of columns, that identifies a row."),
		"columns":   named("The columns, by name.", columnShape(columnSettings())).filled(),
		"index":     text("Columns, or lists of columns, that generated code can look rows up by.").orList(texts("")),
		"unique":    list("Lists of columns, each unique together: [[hero, star]].", texts("")),
		"assert":    list("Rules that each row must satisfy.", assert),
		"schema":    typed("object string", "A JSON Schema that each row must satisfy, or the path of a file with one."),
		"used":      flag("Warn about each row that nothing refers to."),
		"severity":  severityShape(),
		"layout":    choice("With constants, the sheet has a name and a value column, and each declared column is one of its rows.", "rows", "constants"),
		"headerRow": counting(lastRow, "The number of the header's row. By default it is looked for in the top 20."),
		"firstRow":  counting(lastRow, "The number of the first row of data. The default is the one under the header."),
		"tags":      text("The header of a column of edition tags, in quotes: \"#tags\"."),
		"only":      texts("The targets that get this table. The default is all."),
	})), "source", "columns")
}

func withMeanings(known settings) settings {
	group := texts("The column, or list of columns, that parts the rows into groups. Without it the table is one group.")
	known["pool"] = record("The rows are the entries of weighted draws.", settings{
		"group":       group,
		"weight":      text("The int, decimal or chance column of weights."),
		"total":       typed("number string", "What the weights of each draw must add up to. For chances it is 1."),
		"remainder":   flag("The weights may add up to less than the total; the rest is no drop."),
		"independent": flag("Each row is rolled by itself, at its weight over the total."),
		"outcome":     texts("The column, or list of columns, that names what is won. The default is the key."),
		"count":       texts("The column of how many are won, or [min, max] columns to draw evenly between.").sized(1, 2),
		"slot":        text("Opening a group makes one draw for each value in this column."),
		"nest":        text("Where this column names a group of this table, that group is opened in turn."),
		"loops":       flag("Nesting may go round in a circle, so long as an opening ends on average."),
		"entries":     text("A list-of-structs column that makes each row a whole pool."),
		"rolls":       text("With `entries`: the column of how many draws are made."),
		"miss":        text("With `entries`: the column of the weight of no drop."),
		"only":        texts("The targets that can draw from the pool. The others need not get its weights."),
	}, "weight")
	only := texts("The targets that get its methods. The others need not get its columns.")
	known["ladder"] = record("The rows are consecutive steps with rising thresholds.", settings{
		"group":     group,
		"step":      text("The int column of steps."),
		"threshold": text("The column of what it takes to reach each step."),
		"strict":    flag("With false, two steps may have one threshold."),
		"growing":   flag("No rise may be smaller than the one before."),
		"only":      only,
	}, "step", "threshold")
	known["bands"] = record("The rows are ranges with no gap and no overlap.", settings{
		"group":     group,
		"from":      text("The column where a band starts."),
		"to":        text("The column where a band ends: inclusive for ints, exclusive for other types."),
		"covers":    list("The span that the bands must cover: [low, high]. A null end is open.", cell("")).sized(2, 2),
		"exclusive": flag("An int in `to` is not part of its band."),
		"only":      only,
	}, "from", "to")
	known["chain"] = record("The rows are upgrades that are tried in turn.", settings{
		"group":    group,
		"step":     text("The int column of steps."),
		"chance":   text("The column of each step's chance of success."),
		"fallback": text("The column of the step to try after a failure. Without one, a failure ends the chain."),
		"only":     only,
	}, "step", "chance")
	known["pity"] = record("Each row is a banner whose chance rises with misses.", settings{
		"group":    group,
		"base":     text("The column of the chance of each pull."),
		"softFrom": text("The column of the pull at which the chance starts to rise."),
		"softStep": text("The column of what each pull from then on adds."),
		"hard":     text("The column of the pull that always succeeds."),
		"only":     only,
	}, "base", "hard")
	return known
}
