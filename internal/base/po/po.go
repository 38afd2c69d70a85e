// Package po reads and edits gettext's PO files. An entry keeps its lines as they were
// written, so that an edit changes only what it must, however a translator's tool wraps them.
package po

import (
	"hash/maphash"
	"math/bits"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/rulesheet/rulesheet/internal/base/problem"
)

// File is a PO file as it was read. Any number of goroutines may use it.
type File struct {
	// Entries has those that are obsolete too, but not the header.
	Entries []Entry
	// Fault is the first thing that is wrong with the file, which then has no entries; or nil.
	Fault *problem.Problem

	header Entry
	// text is in UTF-8, with line feeds. tail is the comments after its last entry.
	text, tail string
	crlf       bool
	// slots is a hash table of positions in Entries, from 1, and hashes has each entry's. Most are never looked up.
	slots  []int32
	hashes []hash
	found  []atomic.Bool

	splitOnce, chainOnce sync.Once
	lines                []string
	// chains has the first entry, from 1, for each hash of a context, and links has the next after each entry.
	chains, links []int32
}

// Entry is one text and its translation.
type Entry struct {
	Context, ID string
	// Text is the translation. It is empty in an entry that has plural forms.
	Text string
	// raw is its lines, with the comments above them. Line is that of its first msgstr.
	raw  string
	Line int32

	Fuzzy, Obsolete, Plural bool
}

var seed = maphash.MakeSeed()

// hash keeps that of the context apart, for InContext.
type hash struct{ context, id uint32 }

func hashOf(context, id string) hash {
	return hash{uint32(maphash.String(seed, context)), uint32(maphash.String(seed, id))}
}

// slot returns the one that has the entry, or else the free one where it belongs.
func (f *File) slot(h hash, wanted *Entry) *int32 {
	for at := h.context + 31*h.id; ; at++ {
		slot := &f.slots[int(at)&(len(f.slots)-1)]
		if *slot == 0 || f.hashes[*slot-1] == h && f.Entries[*slot-1].is(wanted.Context, wanted.ID) {
			return slot
		}
	}
}

func (e *Entry) is(context, id string) bool { return e.Context == context && e.ID == id }

// index fills the hash table. It returns the first entry that repeats another, and that one.
func (f *File) index() (repeat, first *Entry) {
	f.slots = make([]int32, 2<<bits.Len(uint(len(f.Entries))))
	f.found = make([]atomic.Bool, len(f.Entries))
	for i, h := range f.hashes {
		slot := f.slot(h, &f.Entries[i])
		if *slot != 0 {
			return &f.Entries[i], &f.Entries[*slot-1]
		}
		*slot = int32(i + 1)
	}
	return nil, nil
}

// Find returns the position of an entry, or -1. It is quickest if that is the guess.
func (f *File) Find(context, id string, guess int) int {
	if len(f.Entries) == 0 {
		return -1
	}
	at := guess
	if at >= len(f.Entries) || !f.Entries[at].is(context, id) {
		at = int(*f.slot(hashOf(context, id), &Entry{Context: context, ID: id})) - 1
	}
	if at >= 0 {
		f.found[at].Store(true)
	}
	return at
}

// MarkFound counts an entry as one that Find has given.
func (f *File) MarkFound(e *Entry) { f.Find(e.Context, e.ID, 0) }

// AllFound reports whether Find has given every entry that is not obsolete.
func (f *File) AllFound() bool {
	for i := range f.Entries {
		if !f.found[i].Load() && !f.Entries[i].Obsolete {
			return false
		}
	}
	return true
}

// InContext returns the entries that have a context, in order.
func (f *File) InContext(context string) (entries []*Entry) {
	chain := func(h hash) *int32 { return &f.chains[h.context%uint32(len(f.chains))] }
	f.chainOnce.Do(func() {
		f.chains, f.links = make([]int32, len(f.Entries)+1), make([]int32, len(f.Entries))
		for i := len(f.Entries) - 1; i >= 0; i-- {
			first := chain(f.hashes[i])
			f.links[i], *first = *first, int32(i+1)
		}
	})
	for at := *chain(hashOf(context, "")); at > 0; at = f.links[at-1] {
		if e := &f.Entries[at-1]; e.Context == context {
			entries = append(entries, e)
		}
	}
	return entries
}

// Lines returns the file's lines, to show them.
func (f *File) Lines() []string {
	f.splitOnce.Do(func() { f.lines = strings.Split(f.text, "\n") })
	return f.lines
}

// Language returns the one that the header names, and the header's line.
func (f *File) Language() (name string, line int) {
	_, rest, _ := strings.Cut("\n"+f.header.Text, "\nLanguage:")
	name, _, _ = strings.Cut(rest, "\n")
	return strings.TrimSpace(name), int(f.header.Line)
}
