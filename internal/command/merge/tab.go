package merge

import (
	"cmp"
	"slices"
	"strings"

	"github.com/rulesheet/rulesheet/ingest"
	"github.com/rulesheet/rulesheet/internal/base/exact"
	"github.com/rulesheet/rulesheet/internal/command/internal/opc"
	"github.com/rulesheet/rulesheet/internal/command/merge/internal/align"
	"github.com/rulesheet/rulesheet/internal/command/merge/internal/refs"
)

// tabMerge is one tab of the merged workbook.
type tabMerge struct {
	// sheetMerge is nil for a tab that is removed, or has no cells.
	*sheetMerge
	book      *bookMerge
	versions  [3]*tab
	name      string
	index     int
	isRemoved bool
	// part is where the result goes: our version's, unless only they have the tab.
	part *opc.Part

	cells              [][]mergedCell
	formulas           map[position]*mergedFormula
	rowLooks, colLooks []*opc.Node
	looks              map[lookID]*opc.Node
	// changes marks the cells whose value is not as a side has it.
	changes [3]cellSet
}

var worksheetOrder = strings.Fields(`sheetPr dimension sheetViews sheetFormatPr cols sheetData sheetCalcPr sheetProtection
	protectedRanges scenarios autoFilter sortState dataConsolidate customSheetViews mergeCells phoneticPr
	conditionalFormatting dataValidations hyperlinks printOptions pageMargins pageSetup headerFooter rowBreaks colBreaks
	customProperties cellWatches ignoredErrors smartTags drawing legacyDrawing legacyDrawingHF drawingHF picture
	mc:AlternateContent oleObjects controls webPublishItems tableParts extLst`)

func (m *tabMerge) align() (err error) {
	if m.versions[ours].isGrid || m.versions[theirs].isGrid {
		m.sheetMerge, err = m.book.plan(m.name, each(m.versions, func(t *tab) *sheet { return &t.sheet }), m.written)
	}
	return err
}

// written returns a version's cell as a person would type it.
func (m *tabMerge) written(side align.Side, row, col int) string {
	t := m.versions[side]
	if formula := t.extra(t.cell(row, col)).formula; formula != nil {
		return "=" + strings.ReplaceAll(m.book.translators[side].formula(formula.Text, t).text, refs.LostMark, "#REF!")
	}
	cell := t.value(row, col)
	if cell.Kind == ingest.Number && cell.Percent() {
		return percentText(cell)
	}
	return plain(cell)
}

func percentText(cell ingest.Cell) string {
	if share, ok := exact.Parse(cell.Plain()); ok {
		return share.Mul(exact.Int(100)).Text() + "%"
	}
	return cell.Shown()
}

// finish merges all of a tab besides its cells, and gives its part the result.
func (m *tabMerge) finish() error {
	roots := each(m.versions, (*tab).tree)
	links, err := mergeLinks(each(m.versions, func(t *tab) []*opc.Link { return t.part.Unnamed() }))
	if err != nil {
		return err
	}
	ownMerges := each(roots, func(root *opc.Node) []*opc.Node { return slices.Clone(root.Child("mergeCells").List()) })
	for _, view := range roots[theirs].Child("sheetViews").List() {
		// With two tabs selected, Excel would make each edit in both.
		view.Unset("tabSelected")
	}
	var alwaysOurs, order []string
	if m.sheetMerge != nil {
		alwaysOurs, order = []string{"sheetCalcPr"}, worksheetOrder
	}
	before := roots[ours].Digest()
	tree, err := m.book.mergeRoots(roots, order, alwaysOurs...)
	if err != nil {
		return err
	}
	m.part.Links = links
	m.part.SetTree(tree)
	if lost := findLostIn(m.part, map[*opc.Part]bool{}); lost != nil {
		return m.book.lost(m.name, lost)
	}
	changed := tree.Digest() != before
	m.part.Changed = m.part.Changed || changed
	if m.sheetMerge == nil {
		if changed && tree.Child("sheetData") != nil {
			return refuse("They changed tab {tab:quoted}, which is a macro sheet.", m.name)
		}
		return nil
	}
	if err := cmp.Or(m.mergeNotes(tree), m.checkMergedRanges(tree, ownMerges)); err != nil {
		return err
	}
	m.part.SetTree(tree)
	if m.part.Changed || m.versions[ours].part == nil {
		return m.writeCells(tree)
	}
	return nil
}

// checkMergedRanges refuses ranges of the two sides that overlap, and one side's range that would hide the other's edit.
func (m *tabMerge) checkMergedRanges(tree *opc.Node, own [3][]*opc.Node) error {
	var has [3]map[string]bool
	for _, side := range sides {
		has[side] = map[string]bool{}
		for _, n := range own[side] {
			has[side][n.Attr("ref")] = true
		}
	}
	var covered cellSet
	for _, n := range tree.Child("mergeCells").List() {
		ref, _ := refs.Parse(n.Attr("ref"))
		a := areaOf(m, ref)
		for row := a.top; row <= min(a.bottom, len(m.cells)-1); row++ {
			for col := a.left; col <= min(a.right, len(m.cells[row])-1); col++ {
				at := position{row, col}
				isNews := func(side align.Side) bool { return !has[side][n.Attr("ref")] || m.changes[side].has(at) }
				if covered.has(at) || at != (position{a.top, a.left}) && m.isFilled(at) && isNews(ours) && isNews(theirs) {
					return refuse("One side merged cells {cells} of tab {tab:quoted}, and the other changed some of them.", n.Attr("ref"),
						m.name)
				}
				covered.add(at)
			}
		}
	}
	return nil
}
