package luban

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/rulesheet/rulesheet/ingest"
	"github.com/rulesheet/rulesheet/internal/base/header"
	"github.com/rulesheet/rulesheet/internal/base/lists"
	"github.com/rulesheet/rulesheet/internal/command/adopt/plan"
)

// findSheets gives a table its sheets and its bean, and lists the rows that it cannot have.
func (l *project) findSheets(t *table) {
	t.bean = lookUp(l.beans, t.Module, t.Value)
	for _, input := range split(t.Input, ",") {
		name, tab := splitTab(input)
		files, _ := l.filesAt(join(l.dataDir(), name))
		for _, file := range files {
			l.addFile(t, file, tab)
		}
	}
	if t.sheets != nil && isTrue(t.FromHeader) {
		module, name := splitName(t.Value)
		t.bean = t.sheets[0].headerBean(name, cmp.Or(module, t.Module))
		if t.bean != nil {
			l.beans[fullName(t.bean.module, name)] = t.bean
		}
	}
	for _, s := range t.sheets[min(1, len(t.sheets)):] {
		t.sheets[0].root.absorb(s.root)
	}
}

func (l *project) addFile(t *table, file, tab string) {
	l.plan.Cover(file)
	if !isSheetFile(file) {
		t.isPartial = true
		l.plan.Leave(plan.Area{File: file}, "It holds rows of {table}, and only sheets are read. To have them checked, move them into one.",
			t.name())
		return
	}
	sheets, err := l.openSheets(file, tab)
	if err != nil {
		t.isPartial = true
		l.plan.LeaveUnreadable(plan.Area{File: file, Sheet: tab}, err)
	}
	for _, s := range sheets {
		other := lists.Find(t.sheets, func(other *sheet) bool { return !s.isReadLike(other) || !s.usesNamesOf(other, t.bean) })
		if other == nil {
			t.sheets = append(t.sheets, s)
			continue
		}
		t.isPartial = true
		l.plan.Leave(s.Area, "It holds rows of {table}, but its header or its encoding is unlike that of {other}. Make them alike, and add it to `source`.",
			t.name(), other.source())
	}
}

// isReadLike reports whether one table's settings would do for both sheets.
func (s *sheet) isReadLike(other *sheet) bool {
	encodings := lists.Distinct([]string{"", s.book.Encoding, other.book.Encoding})
	return s.isTurned == other.isTurned && len(encodings) <= 2 &&
		s.root.height() == other.root.height() && s.root.agreesWith(other.root)
}

// usesNamesOf reports whether two sheets agree on which fields they call by an alias.
func (s *sheet) usesNamesOf(other *sheet, b *bean) bool {
	return b == nil || lists.All(b.allFields(), func(field member) bool {
		return field.Alias == "" || (s.root.sub(field.Name) == nil) == (other.root.sub(field.Name) == nil)
	})
}

func (s *sheet) source() string {
	if len(s.book.Names()) == 1 {
		return plan.Source(s.File, "")
	}
	return plan.Source(s.File, s.Sheet)
}

// addSources writes where a table's rows are, and how they lie.
func (d *draft) addSources(t *table, out *plan.Table) {
	first := t.sheets[0]
	out.Settings.Add(true, "source", plan.OneOrMore(lists.Distinct(lists.Map(t.sheets, (*sheet).source))))
	if s := lists.Find(t.sheets, func(s *sheet) bool { return s.book.Encoding != "" }); s != nil {
		out.Settings.Add(true, "encoding", s.book.Encoding)
		d.out.DoubtEncoding(out.Name, s.book, s.upright)
	}
	top := first.nameRows[0].Number()
	isSame := lists.All(t.sheets, func(s *sheet) bool { return s.nameRows[0].Number() == top })
	out.Settings.Add(first.isTurned, "transpose", "true")
	out.Settings.Add(isSame, "headerRow", strconv.Itoa(top))
	out.Settings.Add(first.root.height() > 1, "headerRows", strconv.Itoa(first.root.height()))
	for _, s := range t.sheets {
		d.doubtMerges(s)
		d.leaveFalseComments(s)
	}
}

func (t *title) someTitle(test func(*title) bool) bool {
	return slices.ContainsFunc(t.subs, func(sub *title) bool { return test(sub) || sub.someTitle(test) })
}

// tagged returns the rows that have tags in column A.
func (s *sheet) tagged() []ingest.Row {
	return lists.Filter(s.data, func(row ingest.Row) bool { return markOf(row) != "" })
}

// allTags names the edition that has every row.
const allTags = "all"

// addTags makes an edition of each tag. A cell such as "Dev,test" is one tag to the project, which both editions list.
func (d *draft) addTags(t *table, out *plan.Table) {
	for _, s := range t.sheets {
		rows := s.tagged()
		if rows == nil {
			continue
		}
		var names []string
		for _, row := range rows {
			for _, name := range split(markOf(row), ",") {
				names = append(names, name)
				d.editions[name] = lists.Distinct(append(d.editions[name], split(row.Cell(1).Plain(), "|")...))
			}
		}
		d.out.Leave(s.area(rows[0].Number(), 1, rows[len(rows)-1].Number(), 1),
			"The plain build of {table} lacks {count:# row|# rows} tagged {tags:quoted:or}. Luban exports a tagged row unless it is told not to; here, only an edition with its tag has it.",
			out.Name, len(rows), lists.Distinct(names))
	}
	d.taggable = append(d.taggable, out)
	hasTags := slices.ContainsFunc(t.sheets, func(s *sheet) bool { return s.tagged() != nil })
	d.tagsShareKeys = d.tagsShareKeys || hasTags && t.repeatsKey()
}

func (t *table) repeatsKey() bool {
	key, others := t.keys()
	return repeats(t.sheets, key...) || slices.ContainsFunc(others, func(name string) bool { return repeats(t.sheets, name) })
}

// repeats reports whether two records have the same texts in some columns.
func repeats(sheets []*sheet, names ...string) bool {
	seen := map[string]bool{}
	for _, s := range sheets {
		for _, row := range s.data {
			texts := lists.Map(names, func(name string) string { return s.root.sub(name).textIn(row) })
			key := strings.Join(texts, "\x00")
			if seen[key] {
				return true
			}
			seen[key] = strings.Join(texts, "") != ""
		}
	}
	return false
}

// declareEditions gives every table a column of tags if any has one, or a row that is tagged later would be in every build.
func (d *draft) declareEditions() {
	for _, out := range d.taggable {
		out.Settings.Add(len(d.editions) > 0, "tags", plan.Quote(header.CommentMark))
	}
	names := slices.Sorted(maps.Keys(d.editions))
	if names != nil && !d.tagsShareKeys {
		d.editions[allTags] = lists.Distinct(slices.Concat(lists.Map(names, func(name string) []string { return d.editions[name] })...))
	}
	for _, name := range slices.Sorted(maps.Keys(d.editions)) {
		// Another Luban project in the folder may have the edition already.
		value := "{tags: " + plan.Sequence(d.editions[name]) + "}"
		if at := slices.IndexFunc(d.out.Editions, func(e plan.Entry) bool { return e.Name == name }); at >= 0 {
			d.out.Editions[at].Value = strings.TrimSuffix(d.out.Editions[at].Value, "]}") + ", " + strings.TrimPrefix(value, "{tags: [")
		} else {
			d.out.Editions = append(d.out.Editions, plan.Entry{Name: name, Value: value})
		}
	}
}
