package luban

import (
	"cmp"
	"errors"
	"io/fs"
	"math"
	"slices"
	"strings"

	"github.com/rulesheet/rulesheet/ingest"
	"github.com/rulesheet/rulesheet/internal/base/header"
	"github.com/rulesheet/rulesheet/internal/base/lists"
	"github.com/rulesheet/rulesheet/internal/base/message"
	"github.com/rulesheet/rulesheet/internal/command/adopt/carry"
	"github.com/rulesheet/rulesheet/internal/command/adopt/plan"
)

// sheet is a tab whose A1 starts with "##". Its rows and columns are those of the sheet turned upright.
type sheet struct {
	plan.Area
	book     *plan.Book
	upright  *ingest.Sheet
	isTurned bool
	// marked holds the rows that start with "##", and data the others.
	marked, data []ingest.Row
	// nameRows holds the row of names, and those of the names under them.
	nameRows []ingest.Row
	root     *title
}

// title is a name in a sheet's header, and the columns that it is over.
type title struct {
	name string
	// header is the whole text, as `from` must give it.
	header      string
	options     map[string]string
	left, right int
	subs        []*title
	sheet       *sheet
	// elsewhere holds the same title in the table's other sheets.
	elsewhere []*title
}

// openSheets returns those of a file's tabs that Luban reads: all that are marked, or the one that is named.
func (l *project) openSheets(file, tab string) (sheets []*sheet, err error) {
	book, err := l.folder.Open(file)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, message.Error("The file does not exist.")
	} else if err != nil {
		return nil, err
	}
	for _, name := range book.Names() {
		if tab != "" && name != tab && !book.IsText() {
			continue
		}
		read, err := book.Sheet(name)
		if err != nil {
			return nil, err
		}
		if s := newSheet(read); s != nil {
			s.Area, s.book = plan.Area{File: file, Sheet: name}, book
			sheets = append(sheets, s)
		}
	}
	if sheets == nil {
		return nil, message.Error("It has no tab{? {tab:quoted}} with ## in A1 and a row of names, which is what Luban reads.", tab)
	}
	return sheets, nil
}

func markOf(row ingest.Row) string { return strings.ToLower(strings.TrimSpace(row.Cell(1).Text)) }

func newSheet(read *ingest.Sheet) *sheet {
	if read.Len() == 0 || read.Row(0).Number() != 1 || !strings.HasPrefix(markOf(read.Row(0)), header.CommentMark) {
		return nil
	}
	s, words := &sheet{upright: read}, split(markOf(read.Row(0)), "#")
	s.isTurned = slices.Contains(words, "column") || slices.Contains(words, "vertical")
	if s.isTurned {
		s.upright = read.Transposed()
	}
	for i := 0; s.upright != nil && i < s.upright.Len(); i++ {
		row := s.upright.Row(i)
		if !strings.HasPrefix(markOf(row), header.CommentMark) {
			s.data = append(s.data, row)
			continue
		}
		s.marked = append(s.marked, row)
		isTop := i == 0 && (slices.Contains(words, "var") || !slices.Contains(words, "type") && !slices.Contains(words, "comment"))
		if row.Number() == len(s.marked) && (isTop || header.MarksNames(markOf(row))) {
			s.nameRows = append(s.nameRows, row)
		}
	}
	s.root = &title{left: 2, right: math.MaxInt, sheet: s}
	s.readTitles(s.root, 0)
	if s.root.subs == nil {
		return nil
	}
	// Luban refuses a blank in the first field, lest it pass for a key of 0.
	if first := lists.Find(s.root.subs, func(t *title) bool { return t.isField() && !t.isDown() }); first != nil {
		first.options["non_empty"] = cmp.Or(first.options["non_empty"], "1")
	}
	return s
}

func (s *sheet) readTitles(parent *title, level int) {
	if level >= len(s.nameRows) {
		return
	}
	row := s.nameRows[level]
	var open *title
	for col, cell := range row.Cells() {
		text := strings.TrimSpace(cell.Plain())
		switch {
		case col < parent.left || col > parent.right || text == "" || text[0] == '#':
			continue
		case open != nil && strings.HasSuffix(text, "]"):
			open.right, open = col, nil
			continue
		}
		t := newTitle(strings.TrimPrefix(text, "["))
		t.left, t.right, t.sheet = col, col, s
		for _, merge := range s.upright.Merges {
			if merge.Top == row.Number() && merge.Left == col {
				t.right = merge.Right
			}
		}
		open = nil
		if text[0] == '[' {
			open = t
		}
		parent.subs = append(parent.subs, t)
	}
	for _, t := range parent.subs {
		s.readTitles(t, level+1)
	}
}

// newTitle reads a text such as "*drops#sep=,".
func newTitle(text string) *title {
	parts := splitEscaped(text, '#')
	t := &title{header: text, options: map[string]string{}}
	name, isDown := strings.CutPrefix(parts[0], "*")
	name, isRequired := strings.CutPrefix(name, "!")
	t.name = strings.TrimSpace(name)
	for _, option := range parts[1:] {
		key, value, _ := strings.Cut(option, "=")
		t.options[strings.TrimSpace(key)] = strings.TrimSpace(value)
	}
	if isDown {
		t.options["multi_rows"] = "1"
	}
	if isRequired {
		t.options["non_empty"] = "1"
	}
	return t
}

// splitEscaped cuts a text at each separator that has no backslash before it.
func splitEscaped(text string, separator byte) []string {
	const held = "\x00"
	parts := strings.Split(strings.ReplaceAll(text, `\`+string(separator), held), string(separator))
	return lists.Map(parts, func(part string) string { return strings.ReplaceAll(part, held, string(separator)) })
}

// sub returns the title under this one that has one of the names, or nil. It works on nil.
func (t *title) sub(names ...string) *title {
	for _, name := range names {
		if t != nil && name != "" {
			if found := lists.Find(t.subs, func(sub *title) bool { return sub.name == name }); found != nil {
				return found
			}
		}
	}
	return nil
}

func (t *title) textIn(row ingest.Row) string {
	if t == nil {
		return ""
	}
	return carry.Text(row, t.left)
}

func (t *title) isField() bool {
	return !strings.HasPrefix(t.name, "__") && !strings.ContainsAny(t.name, "$@")
}

func (t *title) isDown() bool { return isTrue(t.options["multi_rows"]) }

// height counts the rows of names that the titles under this one take.
func (t *title) height() (rows int) {
	for _, sub := range t.subs {
		rows = max(rows, 1+sub.height())
	}
	return rows
}

// isLike reports whether one declaration would read both titles.
func (t *title) isLike(other *title) bool {
	return t.header == other.header && (t.subs == nil) == (other.subs == nil) && t.agreesWith(other)
}

func (t *title) agreesWith(other *title) bool {
	return lists.All(other.subs, func(sub *title) bool { return t.sub(sub.name) == nil || t.sub(sub.name).isLike(sub) })
}

// absorb takes in the titles of another of the table's sheets.
func (t *title) absorb(other *title) {
	t.elsewhere = append(t.elsewhere, other)
	for _, sub := range other.subs {
		if own := t.sub(sub.name); own != nil {
			own.absorb(sub)
		} else {
			t.subs = append(t.subs, sub)
		}
	}
}

// everywhere returns the title in each of the table's sheets.
func (t *title) everywhere() []*title {
	if t.sheet == nil {
		return nil
	}
	return append([]*title{t}, t.elsewhere...)
}

// someCell reports whether any text under the title passes a test. Its default counts as one.
func (t *title) someCell(test func(text string) bool) bool {
	if given := t.options["default"]; given != "" && test(given) {
		return true
	}
	for _, each := range t.everywhere() {
		for _, row := range each.sheet.data {
			for col := each.left; col <= min(each.right, row.Width()); col++ {
				cell := row.Cell(col)
				if each.sheet.book.IsText() {
					// Luban trims the cells of a text file, though not those of a workbook.
					cell.Text = strings.TrimSpace(cell.Text)
				}
				if cell.Kind == ingest.Text && test(cell.Text) {
					return true
				}
			}
		}
	}
	return false
}

func (t *title) isWide() bool {
	return slices.ContainsFunc(t.everywhere(), func(each *title) bool { return each.right > each.left })
}

// area returns the cells under a title.
func (t *title) area() plan.Area { return t.sheet.area(0, t.left, 0, t.right) }

// area returns a range of the upright sheet as the file has it.
func (s *sheet) area(top, left, bottom, right int) plan.Area {
	if s.isTurned {
		top, left, bottom, right = left, top, right, bottom
	}
	return plan.Area{File: s.File, Sheet: s.Sheet, Top: top, Left: left, Bottom: bottom, Right: right}
}

// records groups the rows. Each record starts where a column is filled.
func (s *sheet) records(name string) (records [][]ingest.Row) {
	for _, row := range s.data {
		if s.root.sub(name).textIn(row) != "" {
			records = append(records, nil)
		}
		if last := len(records) - 1; last >= 0 {
			records[last] = append(records[last], row)
		}
	}
	return records
}

// markedRow returns the first row under the names' with the first of the marks that any has.
func (s *sheet) markedRow(marks ...string) (row ingest.Row, found bool) {
	for _, mark := range marks {
		for i, row := range s.marked {
			if markOf(row) == mark && row.Number() == i+1 && row.Number() != s.nameRows[0].Number() {
				return row, true
			}
		}
	}
	return row, false
}

// headerBean returns the bean that a sheet's row of types declares, or nil if it has no such row.
func (s *sheet) headerBean(name, module string) *bean {
	types, found := s.markedRow("##type")
	if !found {
		return nil
	}
	b := &bean{Name: name, module: module, file: s.File}
	for _, t := range s.root.subs {
		if !t.isField() {
			continue
		}
		parts := splitEscaped(t.textIn(types), '&')
		field := member{Name: t.name, Type: strings.TrimSpace(parts[0]), module: module}
		if row, found := s.markedRow("##desc", "##comment", "##"); found && len(t.subs) < 2 {
			field.Comment = t.textIn(row)
		}
		for _, attribute := range parts[1:] {
			switch key, value, _ := strings.Cut(attribute, "="); strings.TrimSpace(key) {
			case "group":
				field.Group = value
			case "comment":
				field.Comment = value
			}
		}
		if row, found := s.markedRow("##group"); found {
			field.Group = cmp.Or(t.textIn(row), field.Group)
		}
		b.Fields = append(b.Fields, field)
	}
	return b
}
