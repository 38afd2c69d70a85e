package preamble

import (
	"slices"
	"strconv"
	"strings"

	"github.com/rulesheet/rulesheet/ingest"
	"github.com/rulesheet/rulesheet/internal/base/header"
	"github.com/rulesheet/rulesheet/internal/base/lists"
)

func oneOf(word, list string) bool { return slices.Contains(strings.Fields(list), word) }

func lower(cell ingest.Cell) string { return strings.ToLower(strings.TrimSpace(cell.Text)) }

func isBlank(row ingest.Row) bool {
	for _, cell := range row.Cells() {
		if strings.TrimSpace(cell.Text) != "" {
			return false
		}
	}
	return true
}

// isNames allows a few headers such as "1" or "#".
func isNames(cells []ingest.Cell) bool {
	names := lists.Count(cells, func(cell ingest.Cell) bool { return header.IsWords(cell) || strings.HasPrefix(cell.Text, "#") })
	return 5*names >= 4*len(cells)
}

// isName is header.IsIdentifier, and takes "Fuel[0]" too.
func isName(cell ingest.Cell) bool {
	cell.Text, _, _ = strings.Cut(cell.Text, "[")
	cell.Text, _, _ = strings.Cut(cell.Text, "{")
	return header.IsIdentifier(cell)
}

func isNumeral(cell ingest.Cell) bool {
	if cell.Kind != ingest.Text {
		return cell.Kind == ingest.Number || cell.Kind == ingest.Date || cell.Kind == ingest.Time
	}
	return header.HasDigit(cell.Text) && strings.Trim(cell.Text, "0123456789+-.,% ") == ""
}

// IsPlaceholder recognises what a row of data holds in place of a number.
func IsPlaceholder(cell ingest.Cell) bool {
	return cell.Kind == ingest.Error ||
		oneOf(lower(cell), "n/a na nan none null nil tbd todo unknown max inf x xx xxx - -- — ? ?? ??? 无 待定 暂无 なし 없음")
}

// isNumbering recognises "key,0,1,2".
func isNumbering(cells []ingest.Cell) bool {
	for i, cell := range cells[1:] {
		if cell.Plain() != strconv.Itoa(i) {
			return false
		}
	}
	return len(cells) > 1 && header.IsWords(cells[0])
}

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
	Everyone: "cs sc c,s s,c c|s s|c c/s s/c client,server server,client client|server client/server both all common 前后端 双端",
	Client:   "c client 前端 客户端",
	Server:   "s server 后端 服务端 服务器",
	Nobody:   "# none ignore skip 不导出 忽略",
}

// MarkOf reads a mark.
func MarkOf(text string) Mark {
	text = strings.ToLower(strings.ReplaceAll(text, " ", ""))
	for mark, spellings := range marks {
		if oneOf(text, spellings) {
			return mark
		}
	}
	return NoMark
}

// IsMarks reports whether a row holds nothing but marks, perhaps after a label.
func IsMarks(row ingest.Row) bool {
	cells := header.Filled(row)
	if len(cells) > 1 && MarkOf(cells[0].Text) == NoMark {
		cells = cells[1:]
	}
	return lists.All(cells, func(cell ingest.Cell) bool { return MarkOf(cell.Text) != NoMark })
}
