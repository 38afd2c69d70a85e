package workbook

import (
	"encoding/xml"
	"fmt"
	"slices"
	"strings"

	"github.com/xuri/excelize/v2"

	"github.com/rulesheet/rulesheet/internal/base/lazy"
	"github.com/rulesheet/rulesheet/internal/base/lists"
	"github.com/rulesheet/rulesheet/internal/base/message"
)

// Notes are written into the finished file, because excelize can add one to a
// sheet that has some only if their parts are named and numbered its own way.

type note struct {
	tab      string
	col, row int
	text     string
}

func (a *archive) addNotes(notes []note) error {
	parts, byTab := a.worksheets(), map[string][]note{}
	for _, n := range notes {
		n.text = Cut(n.text, excelize.TotalCellChars/2)
		byTab[n.tab] = append(byTab[n.tab], n)
	}
	for nth, tab := range lists.Distinct(lists.Map(notes, func(n note) string { return n.tab })) {
		if parts[tab] == "" {
			return message.Error("the workbook has no tab {tab:quoted}", tab)
		}
		a.addBoxes(parts[tab], nth, a.addComments(parts[tab], byTab[tab]))
	}
	return nil
}

const noComments = xml.Header +
	`<comments xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main"><authors></authors><commentList></commentList></comments>`

var (
	commentText = lazy.Regexp(`(?s)<(?:\w+:)?comment\s[^>]*\bref="(\w+)".*?(<(?:\w+:)?rPh\b|<(?:\w+:)?phoneticPr\b|</(?:\w+:)?text>)`)
	authorStart = lazy.Regexp(`<(?:\w+:)?author[\s/>]`)
	authorsEnd  = lazy.Regexp(`</(\w+:)?authors>`)
	listEnd     = lazy.Regexp(`</(?:\w+:)?commentList>`)
)

// addComments stores the notes' texts, and returns the notes of the cells that had none.
func (a *archive) addComments(sheet string, notes []note) (added []note) {
	part := a.related(sheet, "comments")
	if part == "" {
		part = a.unusedName("xl/comments%d.xml")
		a.relate(sheet, "comments", part, contentTypes+"comments+xml", noComments)
	}
	text := a.read(part)
	if !authorsEnd().MatchString(text) || !listEnd().MatchString(text) {
		text = noComments
	}
	authors := authorsEnd().FindStringSubmatch(text)
	// tagged gives our tags the prefix that the part's own have.
	tagged := strings.NewReplacer("</", "</"+authors[1], "<", "<"+authors[1]).Replace
	run := func(words string) string { return tagged(`<r><t xml:space="preserve">` + xmlText(words) + `</t></r>`) }

	byCell := map[string]string{}
	for _, n := range notes {
		byCell[Address(n.col, n.row)] = n.text
	}
	text = commentText().ReplaceAllStringFunc(text, func(comment string) string {
		match := commentText().FindStringSubmatch(comment)
		words, isOurs := byCell[match[1]]
		if !isOurs {
			return comment
		}
		delete(byCell, match[1])
		return strings.TrimSuffix(comment, match[2]) + run("\n\n"+words) + match[2]
	})
	var list strings.Builder
	author := len(authorStart().FindAllString(text, -1))
	for _, n := range notes {
		if cell := Address(n.col, n.row); byCell[cell] != "" {
			start := fmt.Sprintf(`<comment ref=%q authorId="%d"><text>`, cell, author)
			list.WriteString(tagged(start) + run(n.text) + tagged(`</text></comment>`))
			added = append(added, n)
		}
	}
	end := listEnd().FindStringIndex(text)[0]
	text = text[:end] + list.String() + text[end:]
	a.write(part, strings.Replace(text, authors[0], tagged("<author>rulesheet</author>")+authors[0], 1))
	return added
}

func xmlText(text string) string {
	var out strings.Builder
	_ = xml.EscapeText(&out, []byte(Escape(text))) // a Builder takes everything
	return out.String()
}

const (
	vmlNamespaces = `xmlns:v="urn:schemas-microsoft-com:vml" xmlns:o="urn:schemas-microsoft-com:office:office" xmlns:x="urn:schemas-microsoft-com:office:excel"`
	noBoxes       = `<xml ` + vmlNamespaces + `><o:shapelayout v:ext="edit"><o:idmap v:ext="edit" data="%d"/></o:shapelayout></xml>`
	boxType       = `<v:shapetype ` + vmlNamespaces + ` id="_x0000_t202" coordsize="21600,21600" o:spt="202"` +
		` path="m,l,21600r21600,l21600,xe"><v:stroke joinstyle="miter"/><v:path gradientshapeok="t" o:connecttype="rect"/></v:shapetype>`
	box = `<v:shape ` + vmlNamespaces + ` id="_x0000_s%d" type="#_x0000_t202" fillcolor="#ffffe1" o:insetmode="auto"` +
		` style="position:absolute;width:270pt;height:%dpt;visibility:hidden">` +
		`<v:fill color2="#ffffe1"/><v:path o:connecttype="none"/><v:textbox/>` +
		`<x:ClientData ObjectType="Note"><x:MoveWithCells/><x:SizeWithCells/><x:AutoFill>False</x:AutoFill>` +
		`<x:Row>%d</x:Row><x:Column>%d</x:Column></x:ClientData></v:shape>`

	// Shapes are numbered in blocks of 1024. Ours start far above any that the workbook has.
	firstBlock, blocksPerTab, blockSize = 500, 16, 1024

	lineWidth, linePoints = 44, 15
)

// addBoxes draws the box that each note is shown in. The tab is the nth to get some.
func (a *archive) addBoxes(sheet string, nth int, notes []note) {
	block := firstBlock + nth*blocksPerTab
	text := a.read(sheet)
	id, at := legacyDrawing(text)
	if id == "" {
		id = a.relate(sheet, "vmlDrawing", a.unusedName("xl/drawings/vmlDrawing%d.vml"),
			"application/vnd.openxmlformats-officedocument.vmlDrawing", fmt.Sprintf(noBoxes, block))
		tag := fmt.Sprintf(`<%slegacyDrawing xmlns:r=%q r:id=%q/>`, rootPrefix(text), relationshipTypes, id)
		a.write(sheet, text[:at]+tag+text[at:])
	}
	part := a.related(sheet, id)
	var boxes strings.Builder
	if !strings.Contains(a.read(part), `id="_x0000_t202"`) {
		boxes.WriteString(boxType)
	}
	for i, n := range notes {
		lines := 1
		for line := range strings.Lines(n.text) {
			lines += 1 + len(line)/lineWidth
		}
		fmt.Fprintf(&boxes, box, block*blockSize+1+i, min(lines, 30)*linePoints, n.row-1, n.col-1)
	}
	a.append(part, boxes.String())
}

// afterLegacyDrawing lists the elements of a worksheet that must follow its legacyDrawing.
var afterLegacyDrawing = []string{
	"legacyDrawingHF", "drawingHF", "picture", "oleObjects", "controls", "webPublishItems",
	"AlternateContent", "tableParts", "extLst",
}

// legacyDrawing returns the id of a worksheet's drawing of boxes, or else the offset where one belongs.
func legacyDrawing(sheet string) (id string, at int) {
	cellsEnd := "</" + rootPrefix(sheet) + "sheetData>"
	start := strings.LastIndex(sheet, cellsEnd) + len(cellsEnd)
	tail := xml.NewDecoder(strings.NewReader(sheet[start:]))
	for {
		at = start + int(tail.InputOffset())
		token, err := tail.Token()
		if err != nil {
			return "", at
		}
		element, isStart := token.(xml.StartElement)
		switch {
		case !isStart:
		case element.Name.Local == "legacyDrawing":
			var drawing struct {
				ID string `xml:"id,attr"`
			}
			_ = tail.DecodeElement(&drawing, &element) // with no id, another is added
			return drawing.ID, at
		case slices.Contains(afterLegacyDrawing, element.Name.Local):
			return "", at
		default:
			_ = tail.Skip() // the next token fails too
		}
	}
}
