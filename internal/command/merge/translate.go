package merge

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/rulesheet/rulesheet/internal/command/internal/opc"
	"github.com/rulesheet/rulesheet/internal/command/merge/internal/align"
	"github.com/rulesheet/rulesheet/internal/command/merge/internal/refs"
)

// translator puts one version's references in the merged workbook's coordinates. One to cells that are gone, or
// scattered, gets [refs.LostMark]. That is no harm unless it reaches the result.
type translator struct {
	*bookMerge
	side align.Side
	// byName holds the version's tabs, by their names in lower case.
	byName map[string]*tab
	spans  map[spanID]align.Span
	loaded map[*opc.Part]bool
}

type spanID struct {
	axis        *align.Axis
	first, last int
}

func newTranslator(m *bookMerge, side align.Side) *translator {
	t := &translator{m, side, map[string]*tab{}, map[spanID]align.Span{}, map[*opc.Part]bool{}}
	for _, tab := range m.books[side].tabs {
		t.byName[strings.ToLower(tab.name)] = tab
	}
	return t
}

// translated is a formula in the merged coordinates.
type translated struct {
	// text is spelled as it was, if nothing moved; same is spelled alike whoever wrote it.
	text, same string
	// reads lists the cells that it names. Opaque says that it may read others.
	reads  []area
	opaque bool
	// reshaped says that rows or columns came, went or changed places within one of its ranges.
	reshaped bool
}

// area is a range of a merged tab.
type area struct {
	tab                      *tabMerge
	top, left, bottom, right int
}

func (t *translator) span(axis *align.Axis, s refs.Span) (moved refs.Span, reshaped bool) {
	switch {
	case s.Whole:
		return s, !axis.Unchanged(t.side)
	case s.First == s.Last:
		s.First = axis.To(t.side, s.First)
		s.Last = s.First
		return s, false
	}
	found, known := t.spans[spanID{axis, s.First, s.Last}]
	if !known {
		found = axis.Span(t.side, s.First, s.Last)
		t.spans[spanID{axis, s.First, s.Last}] = found
	}
	s.First, s.Last = found.First, found.Last
	if found.Torn {
		s.Last = refs.Lost
	}
	return s, found.Reshaped
}

// formula translates a formula of a tab, or with home nil of the workbook.
func (t *translator) formula(text string, home *tab) translated {
	result, moved := translated{text: text}, false
	same, opaque := refs.Rewrite(text, func(r refs.Ref) string {
		was, target := r, home
		if r.Tab != "" {
			target = t.byName[strings.ToLower(r.Tab)]
		}
		switch {
		case target == nil:
			result.opaque = result.opaque || !strings.HasPrefix(r.Tab, "[")
		case target.merged.isRemoved && target != home:
			r.Tab = refs.LostMark + target.merged.name
		case target.merged.sheetMerge != nil:
			var rowsChanged, colsChanged bool
			r.Rows, rowsChanged = t.span(target.merged.Rows, r.Rows)
			r.Cols, colsChanged = t.span(target.merged.Cols, r.Cols)
			result.reshaped = result.reshaped || rowsChanged || colsChanged
			result.reads = append(result.reads, areaOf(target.merged, r))
			if r.Tab != "" {
				r.Tab = target.merged.name
			}
		}
		moved = moved || r != was
		return r.String()
	})
	result.same, result.opaque = tidyFormula(same), result.opaque || opaque
	if moved {
		result.text = same
	}
	return result
}

func areaOf(tab *tabMerge, r refs.Ref) area {
	a := area{tab, r.Rows.First, r.Cols.First, r.Rows.Last, r.Cols.Last}
	if r.Rows.Whole {
		a.top, a.bottom = 0, refs.MaxRows-1
	}
	if r.Cols.Whole {
		a.left, a.right = 0, refs.MaxCols-1
	}
	return a
}

// ranges translates a list of ranges, leaving out those that are gone while any is left.
func (t *translator) ranges(list string, home *tab) string {
	var kept []string
	lost := ""
	for one := range strings.FieldsSeq(list) {
		moved := t.formula(one, home).text
		if strings.Count(moved, refs.LostMark) > strings.Count(one, ":") {
			lost = moved
		} else {
			kept = append(kept, moved)
		}
	}
	return cmp.Or(strings.Join(kept, " "), lost)
}

var (
	rangeAttrs      = wordSet("ref sqref r1 r2")
	formulaAttrs    = wordSet("location fmlaLink fmlaRange linkedCell listFillRange")
	formulaElements = wordSet("f formula formula1 formula2 definedName calculatedColumnFormula totalsRowFormula")
	// quietNames are the elements and attributes that a program derives from others, or that follow the cursor.
	quietNames = wordSet(`numCache strCache multiLvlStrCache selection count tabSelected topLeftCell priority dyDescent
		refreshedDate refreshedBy`)
	// rangedParts are the kinds of part that name cells.
	rangedParts = wordSet("drawing chart chartEx table pivotTable pivotCacheDefinition threadedComment ctrlProp")
)

// tree translates an element and all that it holds or leads to. It sets changed if a value is now another.
func (t *translator) tree(n *opc.Node, home *tab, changed *bool) error {
	name := opc.Local(n.Name)
	set := func(value *string, to string) {
		*changed = *changed || *value != to
		*value = to
	}
	n.Quiet = n.Quiet || quietNames[name]
	switch {
	case name == "worksheetSource" && n.Attr("sheet") != "" && linkOf(n) == nil:
		home = t.byName[strings.ToLower(n.Attr("sheet"))]
		if home != nil {
			set(&n.Find("sheet").Value, home.merged.name)
		}
	case name == "sqref":
		set(&n.Text, t.ranges(n.Text, home))
	case formulaElements[name] && n.Children == nil:
		formula := t.formula(n.Text, home)
		set(&n.Text, formula.text)
		n.Same = formula.same
	case home == nil || home.merged.sheetMerge == nil:
	case name == "dataValidation" || name == "conditionalFormatting":
		t.rebase(n, home, changed)
	case name == "from" || name == "to":
		for _, child := range n.Children {
			if axis := map[string]*align.Axis{"row": home.merged.Rows, "col": home.merged.Cols}[opc.Local(child.Name)]; axis != nil {
				index, _ := strconv.Atoi(strings.TrimSpace(child.Text))
				set(&child.Text, strconv.Itoa(axis.Near(t.side, max(0, index))))
			}
		}
	case strings.HasSuffix(name, "CellAnchor"):
		quietPositions(n)
	}
	for i := range n.Attrs {
		if err := t.attr(n, &n.Attrs[i], home, set); err != nil {
			return err
		}
	}
	for _, child := range n.Children {
		if err := t.tree(child, home, changed); err != nil {
			return err
		}
	}
	return nil
}

// quietPositions leaves out of a drawing's digest the positions that follow from its anchor.
func quietPositions(anchor *opc.Node) {
	for _, shape := range anchor.Children {
		for _, holder := range []*opc.Node{shape, shape.Child("spPr"), shape.Child("grpSpPr")} {
			if offset := holder.Child("xfrm").Child("off"); offset != nil {
				offset.Quiet = true
			}
		}
	}
}

func (t *translator) attr(n *opc.Node, attr *opc.Attr, home *tab, set func(*string, string)) error {
	element := opc.Local(n.Name)
	switch {
	case attr.Link != nil:
		return t.part(attr.Link, home)
	case quietNames[opc.Local(attr.Name)], attr.Name == "id" && (element == "table" || element == "tableColumn"),
		(element == "dataValidation" || element == "hyperlink") && isUsual(attr):
		attr.Quiet = true
	case rangeAttrs[attr.Name] && element != "selection":
		set(&attr.Value, t.ranges(attr.Value, home))
	case formulaAttrs[attr.Name] && (element != "hyperlink" || linkOf(n) == nil):
		set(&attr.Value, t.formula(attr.Value, home).text)
	case attr.Name == "dxfId" || strings.HasSuffix(attr.Name, "DxfId"):
		if format := t.books[t.side].styles.entry("dxfs", attr.Value); format != nil {
			attr.Same = format.Digest()
			if t.side != ours {
				attr.Bind = func() string { return t.styles.add("dxfs", format) }
			}
		}
	case attr.Name == "localSheetId":
		index, _ := strconv.Atoi(attr.Value)
		if tabs := t.books[t.side].tabs; uint(index) < uint(len(tabs)) && tabs[index].merged.isRemoved {
			set(&attr.Value, refs.LostMark+tabs[index].merged.name)
		} else if uint(index) < uint(len(tabs)) {
			set(&attr.Value, strconv.Itoa(tabs[index].merged.index))
		}
	}
	return nil
}

// part translates what a link leads to, if it is of a kind that names cells.
func (t *translator) part(link *opc.Link, home *tab) error {
	part := link.Part
	if part == nil || t.loaded[part] || !rangedParts[link.Kind()] {
		return nil
	}
	t.loaded[part] = true
	if err := part.Load(); err != nil {
		return unreadable(t.side, err)
	}
	return t.contents(part, home)
}

func (t *translator) contents(part *opc.Part, home *tab) error {
	for _, link := range part.Unnamed() {
		if err := t.part(link, home); err != nil {
			return err
		}
	}
	return t.tree(part.Tree, home, &part.Changed)
}

// rebase rewrites a rule's formulas, which are relative to its first cell, for the cell that will be its first.
func (t *translator) rebase(rule *opc.Node, home *tab, changed *bool) {
	first := func(list string) (refs.Ref, bool) {
		one, _, _ := strings.Cut(list, " ")
		return refs.Parse(one)
	}
	was, _ := first(placeOf(rule))
	now, ok := first(t.ranges(placeOf(rule), home))
	distance := func(axis *align.Axis, was, now refs.Span) int {
		if was.Whole || now.Whole || axis.At(now.First)[t.side] == none {
			return 0
		}
		return axis.At(now.First)[t.side] - was.First
	}
	if !ok {
		return
	}
	rows, cols := distance(home.merged.Rows, was.Rows, now.Rows), distance(home.merged.Cols, was.Cols, now.Cols)
	rule.Walk(func(n *opc.Node) {
		if formulaElements[opc.Local(n.Name)] && (rows != 0 || cols != 0) {
			n.Text, *changed = refs.Shift(n.Text, rows, cols), true
		}
	})
}
