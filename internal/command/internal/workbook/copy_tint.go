package workbook

import (
	"cmp"
	"maps"
	"slices"
	"strconv"

	"github.com/xuri/excelize/v2"

	"github.com/rulesheet/rulesheet/internal/command/internal/opc"
)

// Tint colours cells of a tab, given by row and then by column, and keeps the rest of their styles.
func (c *Copy) Tint(tab string, colors map[int]map[int]string) error {
	root, err := c.parse(c.parts[tab], 2)
	if err != nil {
		return err
	}
	columnStyles := map[int]int{}
	for _, column := range root.Child("cols").List() {
		for col := max(1, column.Number("min", 1)); col <= min(column.Number("max", 0), excelize.MaxColumns); col++ {
			columnStyles[col] = column.Number("style", 0)
		}
	}
	rows := cmp.Or(root.Child("sheetData"), &opc.Node{})
	rowNumber := func(row *opc.Node, next int) int { return row.Number("r", next) }
	newRow := func(number int) *opc.Node { return rows.NewChild("row", "r", strconv.Itoa(number)) }
	found := pick(rows, slices.Sorted(maps.Keys(colors)), rowNumber, newRow)
	for _, number := range slices.Sorted(maps.Keys(colors)) {
		if err := c.tintRow(found[number], number, colors[number], columnStyles); err != nil {
			return err
		}
	}
	c.write(c.parts[tab], string(root.Document()))
	return nil
}

func (c *Copy) tintRow(row *opc.Node, number int, colors map[int]string, columnStyles map[int]int) error {
	parsed, err := opc.ParseTop("<row>"+string(row.Markup)+"</row>", 1)
	if err != nil {
		return err
	}
	row.Children, row.Markup = parsed.Children, nil
	row.Unset("spans")
	colNumber := func(cell *opc.Node, next int) int {
		if col, _, err := excelize.CellNameToCoordinates(cell.Attr("r")); err == nil {
			return col
		}
		return next
	}
	// A cell that is not stored looks like its row, or else its column.
	newCell := func(col int) *opc.Node {
		return row.NewChild("c", "r", Address(col, number), "s", strconv.Itoa(row.Number("s", columnStyles[col])))
	}
	if custom := row.Attr("customFormat"); custom != "1" && custom != "true" {
		row.Unset("s")
	}
	cols := slices.Sorted(maps.Keys(colors))
	found := pick(row, cols, colNumber, newCell)
	for _, col := range cols {
		found[col].Set("s", c.styles.refilled(found[col].Number("s", 0), colors[col]))
	}
	return nil
}

// pick returns a list's entries by their numbers, and adds those that are wanted but missing in their places.
// An entry that states no number follows the one before it.
func pick(list *opc.Node, wanted []int, numberOf func(e *opc.Node, next int) int, create func(int) *opc.Node) map[int]*opc.Node {
	found, numbers := map[int]*opc.Node{}, make([]int, len(list.Children))
	last := 0
	for i, entry := range list.Children {
		if opc.Local(entry.Name) == "extLst" { // comes after them all
			last = excelize.TotalRows
		}
		last = numberOf(entry, last+1)
		numbers[i], found[last] = last, entry
	}
	var merged []*opc.Node
	next := 0
	for _, number := range wanted {
		if found[number] != nil {
			continue
		}
		for ; next < len(numbers) && numbers[next] < number; next++ {
			merged = append(merged, list.Children[next])
		}
		found[number] = create(number)
		merged = append(merged, found[number])
	}
	list.Children = append(merged, list.Children[next:]...)
	return found
}
