package merge

import (
	"cmp"
	"errors"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/rulesheet/rulesheet/ingest"
	"github.com/rulesheet/rulesheet/internal/base/lists"
	"github.com/rulesheet/rulesheet/internal/base/message"
	"github.com/rulesheet/rulesheet/internal/command/internal/opc"
)

// bookMerge merges three workbooks into the parts of ours.
type bookMerge struct {
	*job
	books [3]*book
	// tabs lists the merged tabs in order, and removed those that a side removed.
	tabs, removed []*tabMerge
	translators   [3]*translator
	styles        *styleMerge
	trees         treeMerge
	// differs says that something which a formula may read is not as a side has it.
	differs [3]bool
	// ownIndexes says that a side's cells can keep their indexes into the workbook's metadata.
	ownIndexes [3]bool
}

func (j *job) mergeBooks(read [3]*ingest.Book) ([]byte, error) {
	m := &bookMerge{job: j}
	// All three at once, since in turns two cores would take as long as for four.
	var failures [3]error
	var reading sync.WaitGroup
	for _, side := range versions {
		reading.Go(func() { m.books[side], failures[side] = j.readBook(read[side], j.data[side]) })
	}
	reading.Wait()
	for _, side := range versions {
		if failures[side] != nil {
			return nil, unreadable(side, failures[side])
		}
	}
	steps := []func() error{m.checkAlike, m.pairTabs, m.alignTabs, m.translate, m.checkRemoved, m.mergeOutline, m.mergeTabs}
	for _, step := range steps {
		if err := step(); err != nil {
			return nil, m.worded("", err)
		}
	}
	if m.trees.overruled {
		j.note("Both sides changed how a tab is viewed or printed, and our settings stand.")
	}
	return m.books[ours].Bytes()
}

func (m *bookMerge) checkAlike() error {
	differs := func(trait func(*book) string) bool {
		return slices.ContainsFunc(m.books[:], func(b *book) bool { return b.main != nil && trait(b) != trait(m.books[ours]) })
	}
	switch {
	case differs(func(b *book) string { return strconv.FormatBool(isTrue(b.tree().Child("workbookPr").Attr("date1904"))) }):
		return refuse("One side changed the workbook's date system, between 1900 and 1904.")
	case m.books[ours].tree().Attr("xmlns") != m.books[theirs].tree().Attr("xmlns"):
		return refuse("One side is a Strict Open XML workbook, and the other is not.")
	case m.books[ours].main.ContentType != m.books[theirs].main.ContentType && m.books[theirs].main.Linked("vbaProject") != nil:
		return refuse("Their version has macros, and ours is saved as a kind of workbook that cannot hold them.")
	}
	m.styles = newStyleMerge(m.books)
	return nil
}

func (m *bookMerge) alignTabs() error {
	for _, t := range m.tabs {
		if err := t.align(); err != nil {
			return err
		}
	}
	return nil
}

func (m *bookMerge) translate() error {
	for _, side := range versions {
		t, b := newTranslator(m, side), m.books[side]
		m.translators[side] = t
		if b.main == nil {
			continue
		}
		for _, tab := range b.tabs {
			tab.tree().Take("dimension")
			if err := cmp.Or(t.contents(tab.part, tab), t.notes(tab)); err != nil {
				return err
			}
		}
		// The tabs are merged by themselves, and must not count in the workbook's digest.
		b.tree().Take("sheets")
		b.main.Links = slices.DeleteFunc(b.main.Links, func(link *opc.Link) bool {
			return slices.ContainsFunc(b.tabs, func(tab *tab) bool { return tab.link == link })
		})
		if err := t.contents(b.main, nil); err != nil {
			return err
		}
	}
	return nil
}

var workbookOrder = strings.Fields(`fileVersion fileSharing workbookPr mc:AlternateContent xr:revisionPtr
	workbookProtection bookViews sheets functionGroups externalReferences definedNames calcPr oleSize customWorkbookViews
	pivotCaches smartTagPr smartTagTypes webPublishing fileRecoveryPr webPublishObjects extLst`)

// mergeOutline merges all that belongs to no one tab: the list of them, names, macros and the like.
func (m *bookMerge) mergeOutline() error {
	own := m.books[ours]
	links := each(m.books, func(b *book) []*opc.Link { return b.main.Unnamed() })
	mergedLinks, err := mergeLinks(links, "styles", "sharedStrings", "calcChain")
	if err != nil {
		return err
	}
	rootLinks, err := mergeLinks(each(m.books, (*book).rootLinks), "officeDocument")
	if err != nil {
		return err
	}
	for _, side := range versions {
		m.ownIndexes[side] = metadataDigest(links[side]) == metadataDigest(mergedLinks)
	}
	names := each(m.books, func(b *book) string { return b.tree().Child("definedNames").Digest() })
	before := own.tree().Digest()
	// Ours says which tab is open, where the file was saved, and whether its saved results can be trusted.
	tree, err := m.mergeRoots(each(m.books, (*book).tree), workbookOrder, "bookViews", "AlternateContent", "calcPr")
	if err != nil {
		return err
	}
	if lost := findLost(tree, map[*opc.Part]bool{}); lost != nil {
		return m.lost("", lost)
	}
	changed := tree.Digest() != before
	for _, side := range sides {
		m.differs[side] = names[side] != tree.Child("definedNames").Digest() || len(m.books[side].tabs) != len(m.tabs)
	}
	list, listChanged, err := m.listTabs(tree)
	if err != nil {
		return err
	}
	tree.Put(list, workbookOrder)
	// Excel rebuilds its order of calculation, and calls a file damaged if that is out of date.
	own.main.Links = lists.Filter(mergedLinks, func(link *opc.Link) bool { return link.Kind() != "calcChain" })
	own.main.Changed = own.main.Changed || changed || listChanged
	own.main.SetTree(tree)
	own.Root.Links = rootLinks
	return nil
}

func (b *book) rootLinks() []*opc.Link {
	if b.Package == nil {
		return nil
	}
	return b.Root.Links
}

// metadataDigest covers the parts that cells refer to by number: for pictures in cells, and for formulas that spill.
func metadataDigest(links []*opc.Link) string {
	return linksDigest(lists.Filter(links, func(link *opc.Link) bool {
		return link.Kind() == "sheetMetadata" || strings.Contains(strings.ToLower(link.Kind()), "richvalue")
	}))
}

// mergeRoots merges the root elements of a part, and keeps ours of some of their children.
func (m *bookMerge) mergeRoots(roots [3]*opc.Node, order []string, alwaysOurs ...string) (*opc.Node, error) {
	var kept []*opc.Node
	for _, name := range alwaysOurs {
		if child := each(roots, func(n *opc.Node) *opc.Node { return n.Take(name) })[ours]; child != nil {
			kept = append(kept, child)
		}
	}
	tree, err := m.trees.node(roots)
	if err != nil {
		return nil, err
	}
	for _, side := range versions {
		tree.Declare(roots[side])
	}
	// The children that the two sides added at one place may be in the wrong order.
	children := tree.Children
	tree.Children = nil
	for _, child := range children {
		if slices.Contains(order, child.Name) {
			tree.Put(child, order)
		} else {
			tree.Children = append(tree.Children, child)
		}
	}
	for _, child := range kept {
		tree.Put(child, order)
	}
	return tree, nil
}

func (m *bookMerge) mergeTabs() error {
	for _, t := range m.tabs {
		if err := t.mergeCells(); err != nil {
			return err
		}
	}
	m.dropStaleResults()
	for _, t := range m.tabs {
		if err := t.finish(); err != nil {
			return m.worded(t.name, err)
		}
	}
	return m.checkTables()
}

// worded turns a clash into a refusal, and passes any other error on.
func (m *bookMerge) worded(tab string, err error) error {
	if c, ok := errors.AsType[*clash](err); ok {
		return refuse("Both sides changed {thing}{? ({place})}{? in tab {tab:quoted}}.", c.noun(), c.place, tab)
	}
	return err
}

func (m *bookMerge) lost(tab string, c *clash) error {
	return refuse("One side removed or scattered the cells of {thing}{? ({place})}{? in tab {tab:quoted}}, which the other still uses.",
		c.noun(), c.place, tab)
}

func (c *clash) noun() message.Text {
	switch c.element {
	case "drawing":
		return message.New("the pictures and charts")
	case "vbaProject":
		return message.New("the macros")
	case "pivotCaches", "pivotTable", "pivotCacheDefinition":
		return message.New("the pivot tables")
	case "controls":
		return message.New("the form controls")
	case "comment", "threadedComment", "person":
		return message.New("a note")
	case "dataValidation":
		return message.New("a validation")
	case "conditionalFormatting":
		return message.New("a conditional format")
	case "mergeCell":
		return message.New("a merged range")
	case "hyperlink":
		return message.New("a link")
	case "definedName":
		return message.New("a name")
	case "autoFilter":
		return message.New("a filter")
	case "table", "tablePart", "tableColumn", "tableColumns":
		return message.New("an Excel table")
	}
	return message.New("the setting {element}", c.element)
}
