package merge

import (
	"slices"
	"strings"

	"github.com/rulesheet/rulesheet/internal/base/lists"
	"github.com/rulesheet/rulesheet/internal/command/internal/opc"
	"github.com/rulesheet/rulesheet/internal/command/merge/internal/align"
	"github.com/rulesheet/rulesheet/internal/command/merge/internal/refs"
)

// mergedCell says whose a cell is, and its format in our workbook.
type mergedCell struct {
	style int32
	side  uint8
	// stored is false for a cell that no version stores; blank leaves out what its side has in it.
	stored, blank bool
}

// mergedFormula is a formula of the result.
type mergedFormula struct {
	translated
	at position
	// attrs is the f element without its text.
	attrs *opc.Node
	// fresh says that the formula is as a side has it, and, once stale results are dropped, that all it reads is too.
	fresh [3]bool
}

// styleAt returns the format that a cell has, stored or not.
func (t *tab) styleAt(c cell, row, col int) int32 {
	if c.kind != 0 {
		return c.style
	}
	return inheritedStyle(lookAt(t.rowLooks, row), lookAt(t.colLooks, col))
}

func inheritedStyle(row, col *opc.Node) int32 {
	style, ok := styleOf(row)
	if !ok {
		style, _ = styleOf(col)
	}
	return style
}

func lookAt(looks []*opc.Node, index int) *opc.Node {
	if uint(index) < uint(len(looks)) {
		return looks[index]
	}
	return nil
}

type lookID struct {
	name  string
	looks [3]*opc.Node
	has   [3]bool
}

// mergeLooks merges the attributes of each row or column.
func (m *tabMerge) mergeLooks(name string, axis *align.Axis, all [3][]*opc.Node) []*opc.Node {
	if len(all[ours])+len(all[theirs]) == 0 {
		return nil
	}
	merged := make([]*opc.Node, max(len(axis.Lines), len(all[ours]), len(all[theirs])))
	for i := range merged {
		id := lookID{name: name}
		for side, index := range axis.At(i) {
			id.looks[side], id.has[side] = lookAt(all[side], index), index != none && m.versions[side].part != nil
		}
		if _, known := m.looks[id]; !known {
			m.looks[id] = m.book.styles.mergeLooks(name, id.looks, id.has)
			m.part.Changed = m.part.Changed || lookDigest(m.looks[id]) != lookDigest(id.looks[ours])
		}
		merged[i] = m.looks[id]
	}
	return merged
}

func lookDigest(look *opc.Node) string {
	if look == nil {
		return (&opc.Node{}).Digest()
	}
	return (&opc.Node{Attrs: look.Attrs}).Digest()
}

func (m *tabMerge) mergeCells() error {
	if m.sheetMerge == nil {
		return nil
	}
	m.formulas, m.looks = map[position]*mergedFormula{}, map[lookID]*opc.Node{}
	m.rowLooks = m.mergeLooks("row", m.Rows, each(m.versions, func(t *tab) []*opc.Node { return t.rowLooks }))
	m.colLooks = m.mergeLooks("col", m.Cols, each(m.versions, func(t *tab) []*opc.Node { return t.colLooks }))
	if len(m.Rows.Lines) > refs.MaxRows || len(m.Cols.Lines) > refs.MaxCols {
		return refuse("Merged, tab {tab:quoted} would have more rows or columns than a worksheet holds.", m.name)
	}
	for _, side := range sides {
		m.book.differs[side] = m.book.differs[side] || !m.Rows.Unchanged(side) || !m.Cols.Unchanged(side)
	}
	m.part.Changed = m.part.Changed || !m.Rows.Unchanged(ours) || !m.Cols.Unchanged(ours) || len(m.markers) > 0
	m.cells = make([][]mergedCell, max(len(m.Rows.Lines), len(m.versions[ours].cells), len(m.versions[theirs].cells)))
	for r := range m.cells {
		row := m.Rows.At(r)
		m.cells[r] = make([]mergedCell, m.widthOf(row))
		for c := range m.cells[r] {
			if err := m.mergeCell(position{r, c}, row, m.Cols.At(c)); err != nil {
				return err
			}
		}
	}
	for at := range m.markers {
		m.cells[at.row] = lists.Padded(m.cells[at.row], at.col+1)
		m.cells[at.row][at.col].stored = true
	}
	return m.checkDroppedFormulas()
}

// widthOf returns how far to the right any version stores a cell of a row.
func (m *tabMerge) widthOf(row align.Line) (width int) {
	for _, side := range versions {
		if cells := m.versions[side].cells; uint(row[side]) < uint(len(cells)) {
			for col := range cells[row[side]] {
				width = max(width, m.Cols.To(side, col)+1)
			}
		}
	}
	return width
}

func (m *tabMerge) mergeCell(at position, row, col align.Line) error {
	var cells [3]cell
	var formulas [3]*mergedFormula
	values, styles := m.hashes(row, col), [3]int32{none, none, none}
	for side, t := range m.versions {
		if row[side] == none || col[side] == none || t.part == nil {
			continue
		}
		cells[side] = t.cell(row[side], col[side])
		styles[side] = t.styleAt(cells[side], row[side], col[side])
		if cells[side].extra != 0 {
			values[side], formulas[side] = m.exactValue(align.Side(side), cells[side], values[side])
		}
	}
	side, ok := decide(m.sheetMerge, row, col, values)
	if values[theirs] == values[ours] && !slices.Contains(styles[:], none) {
		side = m.chooseRuns(cells)
	}
	style := m.book.styles.merge(styles)
	merged := mergedCell{style: style.index, side: uint8(side), stored: cells[ours].kind != 0 || cells[side].kind != 0}
	merged.stored = merged.stored || merged.style != inheritedStyle(lookAt(m.rowLooks, at.row), lookAt(m.colLooks, at.col)) &&
		cells[theirs].kind != 0
	m.cells[at.row][at.col] = merged
	m.part.Changed = m.part.Changed || merged.stored && (side != ours || merged.style != styles[ours])
	if !ok || !style.ok && (merged.stored || cells[theirs].kind != 0) {
		m.mark(at)
		m.part.Changed = true
	}
	isMarked := len(m.markers) > 0 && m.markers[at] != ""
	for _, other := range sides {
		if isMarked || values[other] != values[side] {
			m.changes[other].add(at)
			m.book.differs[other] = true
		}
	}
	if isMarked || cells[side].extra == 0 {
		return nil
	}
	if attrs := m.versions[side].extra(cells[side]).attrs; !m.book.ownIndexes[side] && strings.Contains(attrs, "m=") {
		return refuse("Both sides changed pictures in cells or formulas that spill, such as {cell} in tab {tab:quoted}.", at.address(),
			m.name)
	}
	return m.addFormula(at, side, cells, formulas)
}

// chooseRuns chooses between equal texts, by the side that changed the format of a part of it.
func (m *tabMerge) chooseRuns(cells [3]cell) align.Side {
	var runs [3]uint64
	for side, t := range m.versions {
		if len(t.book.rich) > 0 && cells[side].is("s") {
			runs[side] = t.book.rich[stringIndex(t.markup(cells[side]))]
		}
	}
	side, _ := choose(runs)
	return side
}

// exactValue returns a hash of what a cell holds, with a formula's references in the merged coordinates.
func (m *tabMerge) exactValue(side align.Side, c cell, hash uint64) (uint64, *mergedFormula) {
	t, translator := m.versions[side], m.book.translators[side]
	e := t.extra(c)
	switch {
	case e.spilled:
		return hashText("", formulaHash), nil
	case e.formula == nil && strings.Contains(e.attrs, "vm="):
		return hash ^ hashText(e.attrs, textHash), nil
	case e.formula == nil:
		return hash, nil
	}
	f := &mergedFormula{translated: translator.formula(e.formula.Text, t), attrs: opc.New("f")}
	digest := f.same
	for _, attr := range e.formula.Attrs {
		if rangeAttrs[attr.Name] {
			attr.Value = translator.ranges(attr.Value, t)
			digest += " " + attr.Value
		}
		f.attrs.Attrs = append(f.attrs.Attrs, attr)
	}
	f.opaque = f.opaque || e.formula.Attr("t") == "dataTable"
	return hashText(digest, formulaHash), f
}

func (m *tabMerge) addFormula(at position, side align.Side, cells [3]cell, formulas [3]*mergedFormula) error {
	f := formulas[side]
	if f == nil {
		return nil
	}
	if strings.Contains(f.text+f.attrs.Digest(), refs.LostMark) {
		return refuse("The formula for {cell} in tab {tab:quoted} reads cells that the other side removed or scattered.", at.address(),
			m.name)
	}
	var stored [3]string
	for _, v := range versions {
		if formulas[v] != nil {
			stored[v] = m.versions[v].extra(cells[v]).formula.Text
			f.fresh[v] = formulas[v].same == f.same && !formulas[v].reshaped
		}
	}
	// Each side's program rewrote the formula for its own move, and neither gives what both moves would.
	if !slices.Contains(formulas[:], nil) && formulas[ours].text != stored[ours] && formulas[theirs].text != stored[theirs] {
		if places := each(stored, placesIn); places[ours] != places[base] && places[theirs] != places[base] {
			return refuse("Both sides moved the cells that the formula for {cell} in tab {tab:quoted} reads.", at.address(), m.name)
		}
	}
	f.at, m.formulas[at] = at, f
	m.part.Changed = m.part.Changed || f.text != stored[side]
	return nil
}

// placesIn lists the cells that a formula names, without their tabs.
func placesIn(formula string) (places string) {
	refs.Rewrite(formula, func(r refs.Ref) string {
		r.Tab = ""
		places += r.String() + " "
		return ""
	})
	return places
}

// checkDroppedFormulas finds an edit that alignment cannot see, in a row or a column that the other side removed:
// one to nothing but a formula's references.
func (m *tabMerge) checkDroppedFormulas() error {
	if len(m.versions[base].extras) == 0 {
		return nil
	}
	for _, lines := range [][2][]align.Line{{m.Rows.Dropped, m.Cols.Lines}, {m.Rows.Lines, m.Cols.Dropped}} {
		for _, row := range lines[0] {
			for _, col := range lines[1] {
				for _, side := range sides {
					was, now := m.versions[base].cell(row[base], col[base]), m.versions[side].cell(row[side], col[side])
					if was.extra == 0 || now.extra == 0 {
						continue
					}
					before, _ := m.exactValue(base, was, 0)
					if after, _ := m.exactValue(side, now, 0); after != before {
						return refuse("One side removed cell {cell} of tab {tab:quoted}, and the other changed what its formula reads.",
							position{row[base], col[base]}.address(), m.name)
					}
				}
			}
		}
	}
	return nil
}

func (m *tabMerge) isFilled(at position) bool {
	side := m.cells[at.row][at.col].side
	return m.markers[at] != "" || m.hashes(m.Rows.At(at.row), m.Cols.At(at.col))[side] != 0
}
