package ingest

import (
	"errors"
	"slices"
	"strings"
	"sync"

	"github.com/rulesheet/rulesheet/ingest/internal/xmlscan"
	"github.com/rulesheet/rulesheet/internal/base/message"
	"github.com/rulesheet/rulesheet/internal/base/partname"
	"github.com/rulesheet/rulesheet/schema/diag"
)

// workbook is what the sheets of an XLSX file have in common.
type workbook struct {
	archive
	tabs   []Tab
	parts  []string // of each tab
	system dateSystem
	trust  trust
	// roundsAsShown is Excel's "precision as displayed".
	roundsAsShown bool
	definedNames  []definedName

	strings func() (*sharedStrings, error)
	styles  func() (*styles, error)
	stored  []func() (*storedSheet, error)
}

// definedName is a named range or formula; scope is its tab's index, or -1.
type definedName struct {
	name, formula string
	scope         int
}

func openWorkbook(data []byte) (*Book, error) {
	a, err := openArchive(data)
	if err != nil {
		return nil, err
	}
	rootLinks, err := a.relations("")
	if err != nil {
		return nil, err
	}
	main := targetOf(rootLinks, "officeDocument", "xl/workbook.xml")
	if !a.has(main) || extension(main) == ".bin" || a.has("word/document.xml") || a.has("ppt/presentation.xml") {
		return nil, refuseArchive(a)
	}
	links, err := a.relations(main)
	if err != nil {
		return nil, err
	}
	w := &workbook{archive: a}
	if err := a.scan(main, func(s *xmlscan.Scanner) { w.readOutline(s, links) }); err != nil {
		return nil, err
	}
	if len(w.tabs) == 0 {
		return nil, damaged("The workbook is damaged: it has no sheets.").Err()
	}
	w.strings = sync.OnceValues(func() (*sharedStrings, error) {
		return readSharedStrings(a, targetOf(links, "sharedStrings", "xl/sharedStrings.xml"))
	})
	w.styles = sync.OnceValues(func() (*styles, error) {
		return readStyles(a, targetOf(links, "styles", "xl/styles.xml"), w.system)
	})
	book := &Book{tabs: w.tabs}
	for i := range w.tabs {
		w.stored = append(w.stored, sync.OnceValues(func() (*storedSheet, error) { return w.readWorksheet(i, w.trust) }))
		book.sheets = append(book.sheets, sync.OnceValues(func() (*Sheet, error) { return w.sheet(i) }))
	}
	return book, nil
}

func (w *workbook) sheet(tab int) (*Sheet, error) {
	stored, err := w.stored[tab]()
	switch found, isWorded := errors.AsType[*diag.Diagnostic](err); {
	case isWorded:
		placed := *found // an error in a common part is reported for each sheet
		placed.Sheet = w.tabs[tab].Name
		return nil, &placed
	case err != nil:
		return nil, err
	case len(stored.pending) > 0:
		return w.computed(tab, stored), nil
	}
	return stored.Sheet, nil
}

func targetOf(links []relation, kind, usual string) string {
	if i := slices.IndexFunc(links, func(link relation) bool { return link.kind == kind }); i >= 0 {
		return links[i].target
	}
	return usual
}

func isTrue(attribute string) bool { return attribute == "1" || strings.EqualFold(attribute, "true") }

func isFalse(attribute string) bool { return attribute == "0" || strings.EqualFold(attribute, "false") }

func (w *workbook) readOutline(s *xmlscan.Scanner, links []relation) {
	for s.Child(1) {
		switch string(s.Name()) {
		case "workbookPr":
			if isTrue(s.Attr("date1904")) {
				w.system = system1904
			}
		case "calcPr":
			w.trust = trustOf(s, w.has(targetOf(links, "calcChain", "xl/calcChain.xml")))
			w.roundsAsShown = isFalse(s.Attr("fullPrecision"))
		case "sheets":
			w.readTabs(s, links)
		case "definedNames":
			for s.Child(2) && len(w.definedNames) < maxStyles {
				name := definedName{name: s.Attr("name"), scope: -1}
				if scope, ok := parseIndex(s.RawAttr("localSheetId")); ok {
					name.scope = scope
				}
				name.formula = string(s.AppendText(nil))
				w.definedNames = append(w.definedNames, name)
			}
		}
	}
}

func (w *workbook) readTabs(s *xmlscan.Scanner, links []relation) {
	byID, seen := map[string]relation{}, map[string]bool{}
	for _, link := range links {
		byID[link.id] = link
	}
	for s.Child(2) {
		name := strings.ToValidUTF8(string(unescapeText([]byte(s.Attr("name")))), "\ufffd")
		link, linked := byID[s.Attr("id")]
		switch {
		case len(w.tabs) == maxTabs:
			s.Fail(overLimit(message.New("The workbook has more than the limit of 10,000 tabs."),
				message.New("Split the workbook.")).Err())
		case seen["name "+name], linked && seen["part "+partname.Key(link.target)]:
			s.Fail(damaged("The workbook is damaged: it lists the tab {tab} twice.", name).Err())
		}
		seen["name "+name], seen["part "+partname.Key(link.target)] = true, true
		hidden := strings.Contains(strings.ToLower(s.Attr("state")), "hidden")
		// Excel 5 macro modules are tabs that link to nothing.
		chart := linked && link.kind != "worksheet" || s.Attr("id") == "" && hidden
		w.tabs = append(w.tabs, Tab{Name: name, Hidden: hidden, Chart: chart})
		w.parts = append(w.parts, link.target)
	}
}
