package projectfile

import (
	"encoding/json"
	"maps"
	"strings"
	"sync"

	"github.com/rulesheet/rulesheet/internal/base/message"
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
	fields := named("The fields, in the order that a cell gives them.", columnShape(fieldSettings())).filled()
	known := withReading(withOutputs(settings{
		"version":  choice([]any{version}, "The version of this file's format."),
		"enums":    named("Named sets of values, to use as types.", documented("values", enumShape())),
		"structs":  named("Named records, to use as types.", documented("fields", fields)),
		"tables":   named("The tables, by name.", tableShape()).filled(),
		"severity": severityShape(),
		"claims":   texts("The sheet of odds that players are told, which must match the true ones."),
		"economy":  economyShape(),
		"baseline": text("A file of known faults that `check` excuses."),
		"snapshot": choice([]any{1, 2},
			"The format of snapshots. In 2, a running program loads data whose columns have changed. The default is 1."),
		"messages": choice([]any{"en", "zh"}, "The language that rulesheet itself speaks: English, or Simplified Chinese."),
		"targets":  targetsShape(),
		"editions": named("Variants of the data, by name.", editionShape()),

		"languages": languagesShape(),
	}))
	s := record("Says what a game's sheets hold and what they mean. Paths are relative to this file.", known, "version", "tables")
	s.Dialect, s.Title = "http://json-schema.org/draft-07/schema#", "rulesheet project file"
	return s
})

func columnShape(known settings) *shape {
	return record("A type, or a map with `type` and other settings.", known, "type").or("string").like(schema.KindNames()...)
}

func fieldSettings() settings {
	known := settings{
		"wonFrom": wonFromShape().orList(wonFromShape()).filled(),
		"type": typed("string",
			"A plain type, an enum, a struct, list<T>, map<K,V>, flags<enum> or ref<table>. With ? at the end, a blank is null.",
		).like(schema.KindNames()...),
		"doc":     text("What it holds. Generated code carries it."),
		"was":     texts("The name that it had before, or a list of them. Snapshots and `diff` follow it."),
		"default": cell("The value of a blank cell, written as in a cell."),
		"sep": texts(
			"What parts the entries of a list, map or flags, in quotes; the default is \"|\". For lists within lists give several, outermost first."),
		"fieldSep": texts(
			"What parts a struct's fields, or a map's key from its value, in quotes; the default is \":\". Where they nest give several, outermost first."),
		"by":      text("The neighbouring column or field whose value chooses among `to`."),
		"to":      casesShape(),
		"aliases": named("With `format: luban`: names that a cell may give in place of numbers.", typed("number", "")).filled(),
		"from":    text("The field's header after the column's and a dot, where it is not the field's name."),
	}
	known["sep"].Items = typed("string number boolean", "")
	maps.Copy(known, memberLayoutSettings())
	for _, setting := range typeSettings {
		known[setting.key] = setting.shape
	}
	for _, keyword := range constraint.Keywords {
		known[keyword.Name] = &shape{Types: strings.Fields(keyword.Takes), about: keyword.About()}
	}
	known["format"].about = message.Join(
		message.New("With json, a cell writes its list, map, struct or union as JSON. With luban, it is written as Luban reads it."),
		message.New("With labelled, a cell names a struct's fields, as in `x: 1 y: 2`."),
		known["format"].about)
	return known
}

func columnSettings() settings {
	known := fieldSettings()
	maps.Copy(known, settings{
		"from": named(
			"The header, where it is not the column's name. \"Skill{{n}}\" gathers numbered columns into a list, and \"res_{{key}}\" columns into a map; a map gives a header for each field of a struct, and a list those of a union's case and fields.",
			text("")).or("string number boolean").orList(text("")).filled(),
		"omissible":  flag("A sheet may lack the column, which is then blank in its rows."),
		"blankEntry": cell("The entry that a blank stands for in a list across columns. By default a blank is left out."),
		"nth":        counting(lastRow, "Which of several equal headers is this column's, counting from 1."),
		"unique":     flag("No two rows may have the same value."),
		"only":       texts("The targets that get this column. The default is all."),
	})
	return known
}

func tableShape() *shape {
	assert := record("A rule that each row must satisfy.", settings{
		"that":    typed("string", "An expression over the row's columns, such as min_level <= max_level."),
		"message": text("What to tell the designer when a row breaks it."),
	}, "that").or("string")
	return record("A table.", withReading(withMeanings(withLayout(settings{
		"source":    texts("The sheet: items.csv, design.xlsx#Items, a glob, or a list of these."),
		"doc":       text("What the table holds. Generated code carries it."),
		"was":       texts("The name that the table had before, or a list of them. Snapshots and `diff` follow it."),
		"permanent": flag("Saves hold the table's keys, so `diff --breaking` fails when one is removed."),
		"row":       text("The name of a row's type in generated code."),
		"key":       texts("The column, or list of columns, that identifies a row."),
		"names":     text("The column that names a constant for each row's key, in generated code."),
		"columns":   named("The columns, by name.", columnShape(columnSettings())).filled(),
		"index":     text("Columns, or lists of columns, that generated code can look rows up by.").orList(texts("")),
		"unique":    list("Lists of columns, each unique together: [[hero, star]].", texts("")),
		"assert":    list("Rules that each row must satisfy.", assert),
		"schema":    typed("object string", "A JSON Schema that each row must satisfy, or the path of a file with one."),
		"acyclic":   texts("The column, or list of columns, whose refs must never lead back to where they began."),
		"exchange":  exchangeShape().orList(exchangeShape()).filled(),
		"used":      flag("Warn about each row that nothing refers to."),
		"severity":  severityShape(),
		"tags":      text("The header of a column of edition tags, in quotes: \"#tags\"."),
		"only":      texts("The targets that get this table. The default is all."),
	}))), "source", "columns")
}
