package texts

import (
	"cmp"
	"slices"
	"strings"

	"github.com/rulesheet/rulesheet/internal/base/lists"
	"github.com/rulesheet/rulesheet/internal/base/po"
	"github.com/rulesheet/rulesheet/schema"
)

// identity is what a PO file knows a text by. Texts that share one share an entry.
type identity struct{ context, source string }

func (t *Text) identity() identity { return identity{t.Context, t.Source()} }

// match finds each text's entry: its own, else its own under an earlier name, else that of the text which it replaced.
func match(texts []Text, file *po.File) []*po.Entry {
	entries := make([]*po.Entry, len(texts))
	next, complete := 0, true
	for i := range texts {
		at := file.Find(texts[i].Context, texts[i].Source(), next)
		if at >= 0 {
			entries[i], next = &file.Entries[at], at+1
		}
		complete = complete && at >= 0
	}
	if !complete && len(file.Entries) > 0 {
		matchChanged(texts, file, entries)
	}
	return entries
}

// taken marks the entries of a file that texts have, by their lines.
type taken []bool

func takenOf(file *po.File, matched []*po.Entry) (marks taken) {
	if len(file.Entries) > 0 {
		marks = make(taken, file.Entries[len(file.Entries)-1].Line+1)
	}
	for _, e := range matched {
		marks.take(e)
	}
	return marks
}

// take returns the entry if it was free, and else nil.
func (marks taken) take(e *po.Entry) *po.Entry {
	if e == nil || marks[e.Line] {
		return nil
	}
	marks[e.Line] = true
	return e
}

// matchChanged pairs by position: a new text gets the entry which lies where it does among the others of its context.
func matchChanged(texts []Text, file *po.File, entries []*po.Entry) {
	type context struct {
		entries []*po.Entry
		// latest is that of the last text so far that has one in use.
		latest *po.Entry
	}
	contexts := map[string]*context{}
	for i := range texts {
		if name := texts[i].Context; entries[i] == nil && contexts[name] == nil {
			contexts[name] = &context{entries: file.InContext(name)}
		}
	}
	marks, found := takenOf(file, entries), map[identity]*po.Entry{}
	for i := range texts {
		t, in := &texts[i], contexts[texts[i].Context]
		if entries[i] == nil {
			if _, isRepeat := found[t.identity()]; !isRepeat {
				found[t.identity()] = marks.take(cmp.Or(renamed(t, file), following(in.entries, in.latest)))
			}
			entries[i] = found[t.identity()]
			if entries[i] != nil {
				file.MarkFound(entries[i])
			}
		}
		if in != nil && entries[i] != nil && !entries[i].Obsolete {
			in.latest = entries[i]
		}
	}
}

// following returns the entry in use that comes after another, which may be nil. A context
// that has none in use is that of a row which has come back, and gives its first obsolete one.
func following(entries []*po.Entry, before *po.Entry) *po.Entry {
	start := 0
	if before != nil {
		start, _ = slices.BinarySearchFunc(entries, before.Line+1, func(e *po.Entry, line int32) int { return int(e.Line - line) })
	}
	if e := lists.Find(entries[start:], func(e *po.Entry) bool { return !e.Obsolete && !e.Plural }); e != nil || before != nil {
		return e
	}
	if len(entries) > 0 && !entries[0].Plural {
		return entries[0]
	}
	return nil
}

// renamed returns a text's entry under what its table, its column or a field was called before, or nil.
func renamed(t *Text, file *po.File) *po.Entry {
	key := t.Context[len(t.Table.Name) : len(t.Context)-len(t.Cell.Name)-len(t.path)]
	paths := earlierPaths(t.Cell.Type, t.path)
	if t.Table.Was == nil && t.Cell.Was == nil && len(paths) == 1 {
		return nil
	}
	for _, table := range append([]string{t.Table.Name}, t.Table.Was...) {
		for _, column := range append([]string{t.Cell.Name}, t.Cell.Was...) {
			for _, path := range paths {
				if at := file.Find(table+key+column+path, t.Source(), 0); at >= 0 {
					return &file.Entries[at]
				}
			}
		}
	}
	return nil
}

// earlierPaths returns a path within a type, and then its spellings with the names that its fields had before.
func earlierPaths(within *schema.Type, path string) []string {
	if path == "" {
		return []string{""}
	}
	name, _, _ := strings.Cut(path[1:], ".")
	names := []string{name}
	within.Holds(func(t *schema.Type) bool {
		for i := 0; t.Struct != nil && i < len(t.Struct.Fields); i++ {
			if field := t.Struct.Fields[i]; field.Name == name {
				names = append(names, field.Was...)
			}
		}
		return false
	})
	var paths []string
	for _, rest := range earlierPaths(within, path[1+len(name):]) {
		for _, name := range names {
			paths = append(paths, "."+name+rest)
		}
	}
	return paths
}
