package workbook

import (
	"cmp"
	"encoding/xml"
	"maps"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/rulesheet/rulesheet/internal/base/lazy"
	"github.com/rulesheet/rulesheet/internal/base/message"
	"github.com/rulesheet/rulesheet/internal/base/partname"
	"github.com/rulesheet/rulesheet/internal/command/internal/opc"
)

const (
	mainNamespace = "http://schemas.openxmlformats.org/spreadsheetml/2006/main"
	contentTypes  = "application/vnd.openxmlformats-officedocument.spreadsheetml."
)

// Copy is a workbook that is being added to. Its parts are edited in place, because excelize
// drops what it has no name for, such as a checkbox's style, and then styles change their numbers.
type Copy struct {
	*archive
	// main names the workbook's own part, and outline is its root.
	main    string
	outline *opc.Node
	// parts gives the part of each tab.
	parts  map[string]string
	styles *styleSheet
	notes  []note
}

// Open starts a copy of a workbook. That of a Strict workbook is an ordinary one, which can have notes.
func Open(file []byte) (*Copy, error) {
	a, err := openArchive(file)
	if err != nil {
		return nil, err
	}
	if strings.Contains(a.read(partname.Relationships("")), strictHost) {
		a.leaveStrict()
	}
	return openCopy(a)
}

// Empty starts a workbook that has no tabs.
func Empty() (*Copy, error) {
	a := newArchive()
	a.write(partname.ContentTypes, xml.Header+`<Types xmlns="http://schemas.openxmlformats.org/package/2006/content-types">`+
		`<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>`+
		`<Default Extension="xml" ContentType="application/xml"/></Types>`)
	a.relate("", "officeDocument", "xl/workbook.xml", contentTypes+"sheet.main+xml",
		xml.Header+`<workbook xmlns="`+mainNamespace+`"><bookViews><workbookView/></bookViews><sheets/></workbook>`)
	return openCopy(a)
}

func openCopy(a *archive) (c *Copy, err error) {
	c = &Copy{archive: a, main: a.mainPart(), parts: a.worksheets()}
	c.outline, err = a.parse(c.main, 2)
	if err != nil {
		return nil, err
	}
	c.outline.Unset("conformance")
	c.styles, err = a.openStyles(c.main)
	return c, err
}

// parse returns a part's root element, with so many levels of its children.
func (a *archive) parse(part string, levels int) (*opc.Node, error) {
	root, err := opc.ParseTop(a.read(part), levels)
	if err != nil {
		return nil, message.Error("its part {part} is not XML in UTF-8", part)
	}
	return root, nil
}

const strictHost = "http://purl.oclc.org/ooxml/"

var (
	strictName = lazy.Regexp(`(\s(?:xmlns(?::\w+)?|Type|uri)=["'])` + strictHost + `(\w+)/([\w/]+)`)
	hyphenated = strings.NewReplacer("extendedProperties", "extended-properties", "customProperties", "custom-properties")
)

// leaveStrict gives every part the ordinary namespaces.
func (a *archive) leaveStrict() {
	for _, file := range a.original {
		if extension := strings.ToLower(path.Ext(file.Name)); extension != ".xml" && extension != ".rels" && extension != ".vml" {
			continue
		}
		a.write(file.Name, strictName().ReplaceAllStringFunc(a.read(file.Name), func(attr string) string {
			return hyphenated.Replace(strictName().ReplaceAllString(attr, "${1}http://schemas.openxmlformats.org/$2/2006/$3"))
		}))
	}
}

// Style returns the id of a look's style, for a tab that is to be added.
func (c *Copy) Style(look Look) int { return c.styles.of(look) }

// HasTab reports whether the workbook has a tab of exactly that name.
func (c *Copy) HasTab(name string) bool { return c.parts[name] != "" }

// AddFirstTab adds a tab before the others, with the nearest name that Excel allows, and returns that name.
// The workbook opens on it.
func (c *Copy) AddFirstTab(tab *Sheet) (name string, err error) {
	if tab.err != nil {
		return "", tab.err
	}
	name, tab.isSelected = tabName(tab.Name, slices.Collect(maps.Keys(c.parts))), true
	part := c.unusedName("xl/worksheets/sheet%d.xml")
	id := c.relate(c.main, "worksheet", part, contentTypes+"worksheet+xml", tab.markup())
	// Tabs that are selected together are all changed by what is typed in one.
	for _, other := range c.parts {
		text := c.read(other)
		if head, _, _ := strings.Cut(text, "sheetData"); selected().MatchString(head) {
			c.write(other, selected().ReplaceAllString(head, "")+text[len(head):])
		}
	}
	c.parts[name] = part

	tabs, highest := cmp.Or(c.outline.Child("sheets"), &opc.Node{}), 0
	for _, other := range tabs.Children {
		highest = max(highest, other.Number("sheetId", 0))
	}
	entry := tabs.NewChild("sheet", "name", name, "sheetId", strconv.Itoa(highest+1), "xmlns:r", relationshipTypes, "r:id", id)
	tabs.Children = slices.Insert(tabs.Children, 0, entry)
	// Print areas, filters and local names know their tab by its position.
	for _, defined := range c.outline.Child("definedNames").List() {
		if position := defined.Number("localSheetId", -1); position >= 0 {
			defined.Set("localSheetId", strconv.Itoa(position+1))
		}
	}
	for _, view := range c.outline.Child("bookViews").List() {
		view.Unset("activeTab")
		view.Unset("firstSheet")
	}
	return name, nil
}

var selected = lazy.Regexp(`\stabSelected=["'](1|true)["']`)

// Note attaches a note to a cell, once. If the cell has one, the text goes under it.
func (c *Copy) Note(tab string, col, row int, text string) {
	c.notes = append(c.notes, note{tab, col, row, text})
}

// Bytes finishes the workbook and returns its file.
func (c *Copy) Bytes() ([]byte, error) {
	c.write(c.main, string(c.outline.Document()))
	c.write(c.styles.part, string(c.styles.root.Document()))
	if err := c.addNotes(c.notes); err != nil {
		return nil, err
	}
	return c.bytes()
}
