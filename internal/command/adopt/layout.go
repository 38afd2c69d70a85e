package adopt

import (
	"github.com/rulesheet/rulesheet/ingest"
	"github.com/rulesheet/rulesheet/internal/base/header"
	"github.com/rulesheet/rulesheet/internal/base/lazy"
	"github.com/rulesheet/rulesheet/internal/base/lists"
	"github.com/rulesheet/rulesheet/internal/base/message"
	"github.com/rulesheet/rulesheet/schema"
)

// layout says what a sheet's top rows are, and which tool's habits it follows.
type layout struct {
	header.Rows
	// headerRow is the setting to write, or 0 where the default is right.
	headerRow int
	// blankIsZero is set for tools that read a blank number as 0.
	blankIsZero bool
	luban       bool
}

func findLayout(sheet *ingest.Sheet, among bookStyle) (layout, error) {
	switch {
	case isLuban(sheet):
		return lubanLayout(sheet)
	case among.luban:
		return layout{}, message.Error("it has no ## in A1, so it is a tab of notes in a Luban workbook")
	}
	top, types := header.TopRows(sheet), header.Types(namedType)
	at, err := header.Guess(top, types)
	if err != nil {
		return layout{}, err
	}
	if among.tabtoy && top[at].Number() == 1 && len(top) > 1 && types.IsRow(top[1]) {
		return tabtoyLayout(top), nil
	}
	return layout{Rows: header.Around(top, at, types)}, nil
}

func namedType(text string) (isType, isNumber bool) {
	d := parseDeclaration(text)
	return d.scalar != nil, d.isNumeric()
}

var notesName = lazy.Regexp(`(?i)^[_ ]*(read ?me|notes?|comments?|help|docs?|todo|about|instructions|legend|change ?log|scratch)$|说明|备注|メモ`)

// isNotes recognises notes that happen to be laid out as a table.
func (t *table) isNotes() bool {
	numeric := lists.Count(t.columns, func(c *column) bool { return c.kind.Kind <= schema.KindChance })
	if t.luban || t.Types.Number() > 0 || t.column("id") != nil || numeric > 1 {
		return false
	}
	if notesName().MatchString(t.title()) {
		return true
	}
	sentences, cells := t.columns[0].share(header.IsSentence)
	return t.tab != "" && len(t.columns) == 1 && (cells == 0 || 2*sentences >= cells)
}
