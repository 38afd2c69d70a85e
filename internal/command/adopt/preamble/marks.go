package preamble

import (
	"slices"
	"strings"

	"github.com/rulesheet/rulesheet/ingest"
	"github.com/rulesheet/rulesheet/internal/base/header"
	"github.com/rulesheet/rulesheet/internal/base/lists"
)

// Mark says who gets a column, or a whole sheet.
type Mark int

// The marks. A blank cell is NoMark.
const (
	NoMark Mark = iota
	Everyone
	Client
	Server
	Nobody
)

var marks = map[Mark]string{
	Everyone: "cs sc both all common 前后端 双端 공통 共通",
	Client:   "c cli client 前端 客户端 클라 클라이언트 クライアント",
	Server:   "s svr srv server 后端 服务端 服务器 서버 サーバー",
	Nobody:   "# none ignore skip 不导出 忽略",
}

// MarkOf reads a mark, or both sides with a sign between them.
func MarkOf(text string) (whole Mark) {
	for _, word := range markWords(text) {
		switch mark := markOfWord(word); {
		case mark == NoMark:
			return NoMark
		case whole == NoMark:
			whole = mark
		case min(whole, mark) == Client && max(whole, mark) == Server:
			whole = Everyone
		default:
			return NoMark
		}
	}
	return whole
}

func markWords(text string) []string {
	return strings.FieldsFunc(strings.ToLower(text), func(r rune) bool { return strings.ContainsRune(" \t\n,;|/&+_，、", r) })
}

func markOfWord(word string) Mark {
	for mark, spellings := range marks {
		if lists.OneOf(word, spellings) {
			return mark
		}
	}
	return NoMark
}

// IsMark reports whether a cell is one.
func IsMark(cell ingest.Cell) bool { return MarkOf(cell.Text) != NoMark }

// isMarks reports whether a row holds marks, perhaps after a label. A few may be unknown.
func isMarks(row ingest.Row) bool {
	cells := header.Filled(row)
	if len(cells) > 1 && !IsMark(cells[0]) {
		cells = cells[1:]
	}
	return 4*lists.Count(cells, IsMark) >= 3*len(cells)
}

// sideOf returns the side that a row's label names, as "client" or "OUT_SVR" do, if names or yes and no follow it.
func sideOf(row ingest.Row) Mark {
	cells := header.Filled(row)
	isAnswer := func(cell ingest.Cell) bool { return isName(cell) && !IsMark(cell) || isYes(cell) || isNo(cell) }
	if len(cells) < 2 || !lists.All(cells[1:], isAnswer) {
		return NoMark
	}
	words := slices.DeleteFunc(markWords(cells[0].Text), func(word string) bool { return lists.OneOf(word, "out export") })
	if side := MarkOf(strings.Join(words, " ")); side == Client || side == Server {
		return side
	}
	return NoMark
}

func isYes(cell ingest.Cell) bool { return lists.OneOf(lower(cell), "1 true yes y 是 √") }

func isNo(cell ingest.Cell) bool { return lists.OneOf(lower(cell), "0 false no n 否") }

// MarkAt returns what the rows of marks, or else those of the two sides, say of a column.
func (r *Rows) MarkAt(col int) Mark {
	for _, row := range slices.Backward(r.Marks) {
		if mark := MarkOf(row.Cell(col).Text); mark != NoMark {
			return mark
		}
	}
	gets := func(side ingest.Row) bool { return lower(side.Cell(col)) != "" && !isNo(side.Cell(col)) }
	switch client, server := gets(r.client), gets(r.server); {
	case r.client.Number() == 0 || client && server:
		return NoMark
	case client:
		return Client
	case server:
		return Server
	case r.Names.Cell(col).Kind == ingest.Blank:
		return NoMark
	}
	return Nobody
}

// findSides looks above the data for a row for each side. One alone may be a header whose first name is "server".
func (t *Top) findSides(r *Rows) {
	sides := map[Mark]ingest.Row{}
	for _, row := range t.rows {
		if row.Number() < r.First {
			sides[sideOf(row)] = row
		}
	}
	if sides[Client].Number() > 0 && sides[Server].Number() > 0 {
		r.client, r.server = sides[Client], sides[Server]
	}
}
