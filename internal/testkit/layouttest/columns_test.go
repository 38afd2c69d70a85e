package layouttest

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
)

// cell is a value as it is typed, and a mistake that could be typed instead.
type cell struct {
	text, bad string
	// native is what a workbook may store instead of the text, or nil.
	native any
}

// scalar is a type of single values. Its nth value differs from the others, up to the fourth at least.
type scalar struct {
	name, settings string
	value          func(n int) (c cell, json string)
}

func quoted(text string) string { return strconv.Quote(text) }

var (
	elements = []string{"fire", "ice", "wind", "earth"}
	anInt    = scalar{name: "int", value: func(n int) (cell, string) {
		return cell{strconv.Itoa(n * 7), "x1", n * 7}, strconv.Itoa(n * 7)
	}}
	anEnum = scalar{name: "element", value: func(n int) (cell, string) {
		return cell{text: elements[n%4], bad: "plasma"}, quoted(elements[n%4])
	}}
	aRef = scalar{name: "ref<items>", value: func(n int) (cell, string) {
		return cell{strconv.Itoa(101 + n%4), "999", 101 + n%4}, strconv.Itoa(101 + n%4)
	}}
	aString = scalar{name: "string", value: func(n int) (cell, string) {
		text := []string{"axe", "big sword", "斧", "o'k"}[n%4] + strconv.Itoa(n)
		return cell{text: text, bad: "#REF!"}, quoted(text)
	}}
	keyTypes = []scalar{anInt, anEnum, aRef}
	scalars  = []scalar{anInt, anEnum, aRef, aString,
		{name: "decimal", value: func(n int) (cell, string) {
			return cell{fmt.Sprintf("%d.25", n), "1.2.3x", float64(n) + 0.25}, fmt.Sprintf("%d.25", n)
		}},
		{name: "bool", value: func(n int) (cell, string) {
			return cell{[]string{"yes", "no"}[n%2], "maybe", n%2 == 0}, strconv.FormatBool(n%2 == 0)
		}},
		{name: "chance", value: func(n int) (cell, string) {
			return cell{text: fmt.Sprintf("1/%d", n+2), bad: "120%"}, quoted(fmt.Sprintf("1/%d", n+2))
		}},
		{name: "duration", value: func(n int) (cell, string) {
			return cell{text: fmt.Sprintf("%dm", n+1), bad: "soon"}, strconv.Itoa(60 * (n + 1))
		}},
		{name: "date", value: func(n int) (cell, string) {
			day := fmt.Sprintf("2026-03-%02d", 1+n%28)
			return cell{text: day, bad: "2026-13-45"}, quoted(day)
		}},
	}
	// wholeScalars have settings that only a whole column takes.
	wholeScalars = append(slices.Clone(scalars),
		scalar{"string", "escapes: true", func(n int) (cell, string) {
			return cell{text: fmt.Sprintf(`a\n%d\\`, n), bad: `a\q`}, fmt.Sprintf(`"a\n%d\\"`, n)
		}},
		scalar{"int", "none: never", func(n int) (cell, string) {
			if n%2 == 0 {
				return cell{text: "never", bad: "nver"}, "null"
			}
			return anInt.value(n)
		}})
)

// column is a declaration, with the headers that it has in the sheet and what makes a record's value.
type column struct {
	name, declared string
	headers        []string
	// fill returns a cell for each header in each line, or fewer, and the value's JSON.
	fill func() (lines [][]cell, json string)
}

// maker makes one random project.
type maker struct {
	*rand.Rand
	structs []string
}

func pick[T any](m *maker, from []T) T { return from[m.IntN(len(from))] }

func (m *maker) of(s scalar) (cell, string) { return s.value(m.IntN(60)) }

// pair declares a struct of two fields, a and b, and returns what makes its values.
func (m *maker) pair() (name string, value func() ([]cell, string)) {
	a, b := pick(m, scalars), pick(m, scalars)
	name = m.declare("{a: %q, b: %q}", a.name, b.name)
	return name, func() ([]cell, string) {
		first, firstJSON := m.of(a)
		second, secondJSON := m.of(b)
		return []cell{first, second}, `{"a":` + firstJSON + `,"b":` + secondJSON + "}"
	}
}

func (m *maker) declare(format string, args ...any) string {
	name := fmt.Sprintf("s%d", len(m.structs))
	m.structs = append(m.structs, "  "+name+": "+fmt.Sprintf(format, args...))
	return name
}

// entry is the type of a list's entries or a map's values: a scalar, or a struct with a column for each field.
func (m *maker) entry() (name string, suffixes []string, value func() ([]cell, string)) {
	if m.IntN(2) == 0 {
		name, value = m.pair()
		return name, []string{".a", ".b"}, value
	}
	s := pick(m, scalars)
	return s.name, []string{""}, func() ([]cell, string) {
		c, json := m.of(s)
		return []cell{c}, json
	}
}

func prefixed(prefix string, suffixes []string) (headers []string) {
	for _, suffix := range suffixes {
		headers = append(headers, prefix+suffix)
	}
	return headers
}

func array(entries []string) string { return "[" + strings.Join(entries, ",") + "]" }

func object(members []string) string { return "{" + strings.Join(members, ",") + "}" }

func member(keyJSON, json string) string { return quoted(strings.Trim(keyJSON, `"`)) + ":" + json }

// across fills up to three entries side by side, and leaves some blank.
func (m *maker) across(width int, entry func(i int) ([]cell, string), whole func([]string) string) func() ([][]cell, string) {
	return func() ([][]cell, string) {
		var line []cell
		var entries []string
		for i := range 3 {
			cells := make([]cell, width)
			if m.IntN(4) > 0 {
				var json string
				cells, json = entry(i)
				entries = append(entries, json)
			}
			line = append(line, cells...)
		}
		return [][]cell{line}, whole(entries)
	}
}

// down fills up to three entries, each in as many lines as it takes.
func (m *maker) down(entry func(i int) ([][]cell, string), whole func([]string) string) func() ([][]cell, string) {
	return func() (lines [][]cell, _ string) {
		var entries []string
		for i := range m.IntN(4) {
			own, json := entry(i)
			lines, entries = append(lines, own...), append(entries, json)
		}
		return lines, whole(entries)
	}
}

func oneLine(cells []cell, json string) ([][]cell, string) { return [][]cell{cells}, json }

// joined is the one cell that holds others. Its mistake is that of the last.
func joined(before, between, after string, cells []cell, text func(string) string) cell {
	var texts []string
	for _, c := range cells {
		texts = append(texts, text(c.text))
	}
	whole := cell{text: before + strings.Join(texts, between) + after}
	if last := len(cells) - 1; cells[last].bad != "#REF!" {
		texts[last] = text(cells[last].bad)
		whole.bad = before + strings.Join(texts, between) + after
	}
	return whole
}

func asItIs(text string) string { return text }

// oneCellShapes suit every layout, rowShapes all but a matrix, and downShapes the tables that have rows.
var oneCellShapes = map[string]func(m *maker, name string) column{
	"scalar": func(m *maker, name string) column {
		s := pick(m, wholeScalars)
		return column{name, fmt.Sprintf("type: %q, %s", s.name, s.settings), []string{name}, func() ([][]cell, string) {
			c, json := m.of(s)
			return oneLine([]cell{c}, json)
		}}
	},
	"json": func(m *maker, name string) column {
		record, value := m.pair()
		return column{name, "type: list<" + record + ">, format: json", []string{name}, func() ([][]cell, string) {
			first, firstJSON := value()
			second, secondJSON := value()
			start := "[" + joined("[", ", ", "]", first, quoted).text + `, {"a": `
			return oneLine([]cell{joined(start, `, "b": `, "}]", second, quoted)}, array([]string{firstJSON, secondJSON}))
		}}
	},
	"unions in a cell": func(m *maker, name string) column {
		record, value := m.pair()
		return column{name, "type: list<union>, to: {go: " + record + ", stop: null}", []string{name}, func() ([][]cell, string) {
			cells, json := value()
			return oneLine([]cell{joined("stop|go:", ":", "", cells, asItIs)}, `[{"$type":"stop"},{"$type":"go",`+json[1:]+"]")
		}}
	},
}

var rowShapes = map[string]func(m *maker, name string) column{
	"struct": func(m *maker, name string) column {
		record, value := m.pair()
		fill := func() ([][]cell, string) { return oneLine(value()) }
		return pick(m, []column{
			{name, "type: " + record, []string{name + ".a", name + ".b"}, fill},
			{name, "type: " + record + ", spread: true", []string{name, name}, fill},
		})
	},
	"nth": func(m *maker, name string) column {
		s := pick(m, scalars)
		return column{name, fmt.Sprintf("type: %q, nth: 2", s.name), []string{name, name}, func() ([][]cell, string) {
			c, json := m.of(s)
			return oneLine([]cell{{text: "unread"}, c}, json)
		}}
	},
	"spread list": func(m *maker, name string) column {
		kind, suffixes, value := m.entry()
		if m.IntN(2) == 0 {
			suffixes = make([]string, len(suffixes))
		}
		fill := m.across(len(suffixes), func(int) ([]cell, string) { return value() }, array)
		return column{name, fmt.Sprintf(`type: "list<%s>", spread: true`, kind), slices.Repeat(prefixed(name, suffixes), 3), fill}
	},
	"spread within spread": func(m *maker, name string) column {
		head := pick(m, scalars)
		kind, suffixes, value := m.entry()
		record := m.declare(`{head: %q, rest: {type: "list<%s>", spread: true}}`, head.name, kind)
		widths := []int{1 + m.IntN(3), 1 + m.IntN(3)}
		var headers []string
		for _, width := range widths {
			headers = slices.Concat(headers, []string{name + ".head"}, slices.Repeat(prefixed(name+".rest", suffixes), width))
		}
		return column{name, "type: list<" + record + ">, spread: true", headers, func() ([][]cell, string) {
			var line []cell
			var entries []string
			for _, width := range widths {
				c, headJSON := m.of(head)
				line = append(line, c)
				var rest []string
				for range width {
					cells, json := value()
					line, rest = append(line, cells...), append(rest, json)
				}
				entries = append(entries, `{"head":`+headJSON+`,"rest":`+array(rest)+"}")
			}
			return oneLine(line, array(entries))
		}}
	},
	"numbered list": func(m *maker, name string) column {
		kind, suffixes, value := m.entry()
		headers := slices.Concat(prefixed(name+"n1", suffixes), prefixed(name+"n2", suffixes), prefixed(name+"n3", suffixes))
		fill := m.across(len(suffixes), func(int) ([]cell, string) { return value() }, array)
		return column{name, fmt.Sprintf(`type: "list<%s>", from: "%sn{n}"`, kind, name), headers, fill}
	},
	"spread map": func(m *maker, name string) column {
		key, s := pick(m, keyTypes), pick(m, scalars)
		fill := m.across(2, func(i int) ([]cell, string) {
			k, keyJSON := key.value(3 - i)
			c, json := m.of(s)
			return []cell{k, c}, member(keyJSON, json)
		}, object)
		return column{name, fmt.Sprintf(`type: "map<%s,%s>", spread: true`, key.name, s.name), slices.Repeat([]string{name}, 6), fill}
	},
	"keyed map": func(m *maker, name string) column {
		key := pick(m, keyTypes)
		kind, suffixes, value := m.entry()
		var headers []string
		for i := range 3 {
			k, _ := key.value(3 - i)
			headers = append(headers, prefixed(name+"_"+k.text, suffixes)...)
		}
		fill := m.across(len(suffixes), func(i int) ([]cell, string) {
			_, keyJSON := key.value(3 - i)
			cells, json := value()
			return cells, member(keyJSON, json)
		}, object)
		return column{name, fmt.Sprintf(`type: "map<%s,%s>", from: "%s_{key}"`, key.name, kind, name), headers, fill}
	},
	"flags": func(m *maker, name string) column {
		fill := m.across(1, func(i int) ([]cell, string) { return []cell{{"1", "maybe", true}}, quoted(elements[i]) }, array)
		return column{name, "type: flags<element>, spread: true", prefixed(name+".", elements[:3]), fill}
	},
	"spread union": func(m *maker, name string) column {
		record, value := m.pair()
		headers := pick(m, [][]string{{name, name, name}, {name + ".$type", name + ".a", name + ".b"}})
		declared := fmt.Sprintf("type: union, spread: true, to: {go: %s, back: %[1]s, stop: null}", record)
		return column{name, declared, headers, func() ([][]cell, string) {
			cells, json := value()
			chosen := pick(m, []string{"go", "back", "stop"})
			if chosen == "stop" {
				return oneLine([]cell{{text: chosen, bad: "halt"}}, `{"$type":"stop"}`)
			}
			return oneLine(append([]cell{{text: chosen, bad: "halt"}}, cells...), `{"$type":"`+chosen+`",`+json[1:])
		}}
	},
}

var downShapes = map[string]func(m *maker, name string) column{
	"down list": func(m *maker, name string) column {
		kind, suffixes, value := m.entry()
		fill := m.down(func(int) ([][]cell, string) { return oneLine(value()) }, array)
		return column{name, fmt.Sprintf(`type: "list<%s>", down: true`, kind), prefixed(name, suffixes), fill}
	},
	"down list with a blank": func(m *maker, name string) column {
		kind, suffixes, value := m.entry()
		setting := pick(m, []string{"fill", "skipBlanks"})
		return column{name, fmt.Sprintf(`type: "list<%s>", down: true, %s: true`, kind, setting), prefixed(name, suffixes),
			func() ([][]cell, string) {
				first, firstJSON := value()
				last, lastJSON := value()
				entries := []string{firstJSON, firstJSON, lastJSON}
				if setting == "skipBlanks" {
					entries = entries[1:]
				}
				return [][]cell{first, nil, last}, array(entries)
			}}
	},
	"down map": func(m *maker, name string) column {
		key := pick(m, keyTypes)
		kind, suffixes, value := m.entry()
		fill := m.down(func(i int) ([][]cell, string) {
			k, keyJSON := key.value(3 - i)
			cells, json := value()
			return oneLine(append([]cell{k}, cells...), member(keyJSON, json))
		}, object)
		headers := append([]string{name + ".key"}, prefixed(name+".value", suffixes)...)
		return column{name, fmt.Sprintf(`type: "map<%s,%s>", down: true`, key.name, kind), headers, fill}
	},
	"down within down": func(m *maker, name string) column {
		head := pick(m, scalars)
		kind, suffixes, value := m.entry()
		record := m.declare(`{head: %q, rest: {type: "list<%s>", down: true}}`, head.name, kind)
		rest := m.down(func(int) ([][]cell, string) {
			cells, json := value()
			return oneLine(append([]cell{{}}, cells...), json)
		}, array)
		fill := m.down(func(int) ([][]cell, string) {
			lines, restJSON := rest()
			if lines == nil {
				lines = [][]cell{{{}}}
			}
			var json string
			lines[0][0], json = m.of(head)
			return lines, `{"head":` + json + `,"rest":` + restJSON + "}"
		}, array)
		return column{name, "type: list<" + record + ">, down: true",
			append([]string{name + ".head"}, prefixed(name+".rest", suffixes)...), fill}
	},
}
