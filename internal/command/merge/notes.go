package merge

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/rulesheet/rulesheet/internal/base/lazy"
	"github.com/rulesheet/rulesheet/internal/command/internal/opc"
	"github.com/rulesheet/rulesheet/internal/command/merge/internal/refs"
)

// notes is a tab's notes. Their texts are in one part, and the boxes that show them in another, in VML.
// That is often not well-formed XML, and may draw form controls too.
type notes struct {
	texts, drawing *opc.Link
	// list is the commentList element, in which each note has its author's name as an attribute.
	list *opc.Node
	// vml is the drawing without the notes' boxes, which boxes holds by the address of their cells.
	vml   string
	boxes map[string]string
	// moved says that the merge moves a note or a control.
	moved bool
}

var (
	vmlShape   = lazy.Regexp(`(?s)<(?:\w+:)?shape\s.*?</(?:\w+:)?shape>`)
	vmlIsNote  = lazy.Regexp(`ObjectType=["']Note["']`)
	vmlPlace   = lazy.Regexp(`(<(?:\w+:)?(Row|Column|Anchor|FmlaLink|FmlaRange)>)([^<]*)`)
	vmlShapeID = lazy.Regexp(`_x0000_s(\d+)`)
)

func (t *tab) readNotes() error {
	n := &t.notes
	n.drawing, n.boxes = linkOf(t.tree().Take("legacyDrawing")), map[string]string{}
	for _, link := range t.part.Links {
		if link.Kind() == "comments" && link.Part != nil {
			n.texts = link
		}
	}
	if n.drawing != nil && n.drawing.Part != nil {
		text, err := n.drawing.Part.Text()
		if err != nil {
			return err
		}
		n.vml = text
	}
	t.part.Links = slices.DeleteFunc(t.part.Links, func(link *opc.Link) bool { return link == n.texts || link == n.drawing })
	if n.texts == nil {
		return nil
	}
	if err := n.texts.Part.Load(); err != nil {
		return err
	}
	authors := n.texts.Part.Tree.Child("authors").List()
	n.list = n.texts.Part.Tree.Child("commentList")
	for _, note := range n.list.List() {
		author := opc.Attr{Name: "author", Quiet: true}
		if i := note.Number("authorId", 0); uint(i) < uint(len(authors)) {
			author.Value = authors[i].Text
		}
		note.Unset("authorId", "shapeId")
		note.Attrs, note.Same = append(note.Attrs, author), " "
		note.Child("text").Walk(func(run *opc.Node) { note.Same += run.Text })
	}
	return nil
}

// notes translates a tab's notes, and takes their boxes out of its drawing.
func (t *translator) notes(home *tab) error {
	n, merged := &home.notes, home.merged
	before := n.vml
	n.vml = vmlShape().ReplaceAllStringFunc(n.vml, func(shape string) string {
		var at position
		moved := vmlPlace().ReplaceAllStringFunc(shape, func(found string) string {
			parts := vmlPlace().FindStringSubmatch(found)
			if strings.HasPrefix(parts[2], "Fmla") {
				return parts[1] + opc.Escape(t.formula(textOf(parts[3]), home).text)
			}
			// An anchor is a column, a row, a column and a row, each with an offset after it.
			numbers := strings.Split(parts[3], ",")
			for i := 0; i < len(numbers) && merged.sheetMerge != nil; i += 2 {
				axis, own := merged.Cols, &at.col
				if parts[2] == "Row" || i%4 == 2 {
					axis, own = merged.Rows, &at.row
				}
				was, _ := strconv.Atoi(strings.TrimSpace(numbers[i]))
				numbers[i] = strings.Replace(numbers[i], strconv.Itoa(was), strconv.Itoa(axis.Near(t.side, max(0, was))), 1)
				if parts[2] != "Anchor" {
					*own = axis.To(t.side, max(0, was))
				}
			}
			return parts[1] + strings.Join(numbers, ",")
		})
		n.moved = n.moved || moved != shape
		if !vmlIsNote().MatchString(shape) {
			return moved
		}
		n.boxes[at.address()] = moved
		return ""
	})
	if n.list == nil {
		n.moved = n.moved && n.vml != before
		return nil
	}
	return t.tree(n.list, home, &n.moved)
}

func (at position) address() string {
	return refs.Ref{Rows: refs.Span{First: at.row}, Cols: refs.Span{First: at.col}}.String()
}

// controls is the digest of what a tab's VML draws besides notes.
func (n *notes) controls() string {
	shapes := vmlShapeID().ReplaceAllString(strings.Join(vmlShape().FindAllString(n.vml, -1), ""), "")
	return strings.Join(strings.Fields(shapes), "")
}

// mergeNotes gives the merged tab its notes, one by one, and the controls of the side that changed them.
func (m *tabMerge) mergeNotes(tree *opc.Node) error {
	all := each(m.versions, func(t *tab) *notes { return &t.notes })
	list, err := m.book.trees.node(each(all, func(n *notes) *opc.Node { return n.list }))
	if err != nil {
		return err
	}
	if lost := findLost(list, nil); lost != nil {
		return m.book.lost(m.name, lost)
	}
	side, ok := choose(each(all, (*notes).controls))
	if !ok {
		return &clash{element: "controls"}
	}
	if all[side].drawing == nil && all[side.Other()].controls() == "" {
		side = side.Other()
	}
	frame, texts := all[side], cmp.Or(all[ours].texts, all[theirs].texts)
	if strings.Contains(frame.vml, refs.LostMark) {
		return m.book.lost(m.name, &clash{element: "controls"})
	}
	changed := all[ours].moved || list.Digest() != all[ours].list.Digest() || frame.controls() != all[ours].controls()
	m.part.Changed = m.part.Changed || changed
	if len(list.List()) > 0 {
		m.part.Links = append(m.part.Links, texts)
		if changed {
			writeTexts(texts.Part, list, all[theirs].texts)
		}
	}
	if frame.drawing != nil && frame.drawing.Part != nil && (len(list.List()) > 0 || frame.controls() != "") {
		tree.Put(&opc.Node{Name: "legacyDrawing", Attrs: []opc.Attr{{Name: "r:id", Link: frame.drawing}}}, worksheetOrder)
		if tree.Find("xmlns:r") == nil {
			tree.Set("xmlns:r", strings.TrimSuffix(frame.drawing.Type, "/vmlDrawing"))
		}
		if changed {
			frame.drawing.Part.Data = []byte(frame.withBoxes(list, m.index))
		}
	}
	return nil
}

func writeTexts(part *opc.Part, list *opc.Node, other *opc.Link) {
	authors, indexes := opc.New("authors"), map[string]int{}
	for _, note := range list.Children {
		name := note.Attr("author")
		if _, known := indexes[name]; !known {
			indexes[name] = len(authors.Children)
			authors.Children = append(authors.Children, &opc.Node{Name: "author", Text: name})
		}
		note.Unset("author")
		note.Set("authorId", strconv.Itoa(indexes[name]))
	}
	if other != nil {
		part.Tree.Declare(other.Part.Tree)
	}
	part.Tree.Children, part.Changed = []*opc.Node{authors, list}, true
}

// plainBox is the box of a note that comes from the other side, whose own may rely on the rest of its file.
const plainBox = `<v:shape xmlns:v="urn:schemas-microsoft-com:vml" xmlns:x="urn:schemas-microsoft-com:office:excel"` +
	` id="_x0000_s%d" type="#_x0000_t202" fillcolor="#ffffe1" style="position:absolute;width:144pt;height:72pt;visibility:hidden">` +
	`<v:textbox/><x:ClientData ObjectType="Note"><x:MoveWithCells/><x:SizeWithCells/>` +
	`<x:Anchor>%d, 15, %d, 2, %d, 15, %d, 2</x:Anchor>` +
	`<x:AutoFill>False</x:AutoFill><x:Row>%[3]d</x:Row><x:Column>%[6]d</x:Column></x:ClientData></v:shape>`

// withBoxes returns the drawing with a box for each note.
func (n *notes) withBoxes(list *opc.Node, tabIndex int) string {
	const idsPerTab = 1024
	lastID := idsPerTab * (tabIndex + 1)
	for _, text := range append(slices.Collect(maps.Values(n.boxes)), n.vml) {
		for _, found := range vmlShapeID().FindAllStringSubmatch(text, -1) {
			id, _ := strconv.Atoi(found[1])
			lastID = max(lastID, id)
		}
	}
	var boxes strings.Builder
	for _, note := range list.List() {
		box := n.boxes[note.Attr("ref")]
		if at, ok := refs.Parse(note.Attr("ref")); ok && box == "" {
			lastID++
			box = fmt.Sprintf(plainBox, lastID, at.Cols.First+1, at.Rows.First, at.Cols.First+3, at.Rows.First+4, at.Cols.First)
		}
		boxes.WriteString(box)
	}
	end := max(0, strings.LastIndex(n.vml, "</"))
	return n.vml[:end] + boxes.String() + n.vml[end:]
}
