package merge

import (
	"strconv"
	"strings"

	"github.com/rulesheet/rulesheet/ingest"
	"github.com/rulesheet/rulesheet/internal/base/lazy"
	"github.com/rulesheet/rulesheet/internal/base/message"
	"github.com/rulesheet/rulesheet/internal/command/internal/opc"
)

// book is one version of a workbook. The zero book has no tabs.
type book struct {
	*opc.Package
	main   *opc.Part
	tabs   []*tab
	styles *styles
	// strings holds the markup inside each shared string, and rich a hash of those that have runs of their own formats.
	strings []string
	rich    map[int]uint64
}

// tab is one version of a tab. The zero tab is empty.
type tab struct {
	sheet
	sheetData
	book *book
	name string
	// entry is the tab's element in the workbook's list, and link what leads to its part.
	entry  *opc.Node
	link   *opc.Link
	part   *opc.Part
	isGrid bool
	// merged is the tab of the result that this is a version of.
	merged *tabMerge
	notes  notes
	// isUncalculated says that the file's writer asks for the formulas to be calculated again.
	isUncalculated bool
}

func (t *tab) tree() *opc.Node {
	if t.part == nil {
		return nil
	}
	return t.part.Tree
}

func (b *book) tree() *opc.Node {
	if b.main == nil {
		return nil
	}
	return b.main.Tree
}

func isTrue(value string) bool { return value == "1" || value == "true" }

// linkOf returns the link that an element names, or nil.
func linkOf(n *opc.Node) *opc.Link {
	for i := 0; n != nil && i < len(n.Attrs); i++ {
		if n.Attrs[i].Link != nil {
			return n.Attrs[i].Link
		}
	}
	return nil
}

// readBook takes the values from ingest, which also finds any damage, and the rest from the file's parts.
func (j *job) readBook(read *ingest.Book, data []byte) (*book, error) {
	if read == nil {
		return &book{styles: &styles{}}, nil
	}
	file, err := opc.Open(data)
	if err != nil {
		return nil, err
	}
	b := &book{Package: file, main: file.Root.Linked("officeDocument")}
	if b.main == nil {
		return nil, message.Error("It does not say which of its parts is the workbook.")
	}
	if err := b.main.Load(); err != nil {
		return nil, err
	}
	b.styles, err = readStyles(b.main.Linked("styles"), b.main.Linked("theme"))
	if err != nil {
		return nil, err
	}
	if err := b.readStrings(); err != nil {
		return nil, err
	}
	for i, known := range read.Tabs() {
		entry := b.tree().Child("sheets").List()[i]
		t := &tab{book: b, name: known.Name, entry: entry, link: linkOf(entry), isGrid: !known.Chart}
		if t.link == nil || t.link.Part == nil {
			return nil, message.Error("Its tab {tab:quoted} has no contents.", t.name)
		}
		t.part, b.tabs = t.link.Part, append(b.tabs, t)
		if t.isGrid {
			err = j.readTab(t, read)
		} else {
			err = t.part.Load()
		}
		if err != nil {
			return nil, err
		}
	}
	return b, nil
}

func (j *job) readTab(t *tab, book *ingest.Book) error {
	read, err := book.Sheet(t.name)
	if err != nil {
		return err
	}
	t.sheet, err = newSheet(read)
	if err != nil {
		return err
	}
	t.Outline = j.tables.outline(read, len(book.Names()) == 1)
	text, err := t.part.Text()
	if err != nil {
		return err
	}
	frame, err := t.readCells(text)
	if err != nil {
		return err
	}
	if err := t.part.LoadFrom(frame); err != nil {
		return err
	}
	t.isUncalculated = read.AsksToRecalculate()
	t.readColumns()
	t.hashFormulas()
	return t.readNotes()
}

func (b *book) readStrings() error {
	part := b.main.Linked("sharedStrings")
	if part == nil {
		return nil
	}
	text, err := part.Text()
	b.rich = map[int]uint64{}
	for s := (scanner{text: text}); s.next(); {
		if s.name != "si" || s.isEnd {
			continue
		}
		markup := s.inner()
		if isRich(markup) {
			b.rich[len(b.strings)] = hashText(markup, textHash)
		}
		b.strings = append(b.strings, markup)
	}
	return err
}

func isRich(markup string) bool { return strings.Contains(markup, "rPr>") }

var elementPrefix = lazy.Regexp(`<(/?)\w+:`)

// sharedString returns the markup of the string that a cell's markup names, fit for any worksheet.
func (b *book) sharedString(cell string) string {
	if index := stringIndex(cell); index < len(b.strings) {
		return elementPrefix().ReplaceAllString(b.strings[index], "<$1")
	}
	return ""
}

func stringIndex(cell string) int {
	s := scanner{text: cell}
	s.next()
	index, _ := strconv.ParseUint(strings.TrimSpace(s.inner()), 10, 31)
	return int(index)
}
