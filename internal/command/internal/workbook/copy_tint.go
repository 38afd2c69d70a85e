package workbook

import (
	"maps"
	"slices"
	"strconv"

	"github.com/xuri/excelize/v2"
)

// Tint colours cells of a tab, given by row and then by column, and keeps the rest of their styles.
func (c *Copy) Tint(tab string, colors map[int]map[int]string) error {
	root, err := c.parse(c.parts[tab], 2)
	if err != nil {
		return err
	}
	columnStyles := map[int]int{}
	for _, column := range root.child("cols").children {
		for col := max(1, column.number("min", 1)); col <= min(column.number("max", 0), excelize.MaxColumns); col++ {
			columnStyles[col] = column.number("style", 0)
		}
	}
	rows := root.child("sheetData")
	rowNumber := func(row *element, next int) int { return row.number("r", next) }
	newRow := func(number int) *element { return rows.newChild("row", "r", strconv.Itoa(number)) }
	found := pick(rows, slices.Sorted(maps.Keys(colors)), rowNumber, newRow)
	for _, number := range slices.Sorted(maps.Keys(colors)) {
		if err := c.tintRow(found[number], number, colors[number], columnStyles); err != nil {
			return err
		}
	}
	c.write(c.parts[tab], root.document())
	return nil
}

func (c *Copy) tintRow(row *element, number int, colors map[int]string, columnStyles map[int]int) (err error) {
	row.children, err = parseElements(row.inner, 0)
	row.inner = ""
	row.unset("spans")
	colNumber := func(cell *element, next int) int {
		if col, _, err := excelize.CellNameToCoordinates(cell.get("r")); err == nil {
			return col
		}
		return next
	}
	// A cell that is not stored looks like its row, or else its column.
	newCell := func(col int) *element {
		return row.newChild("c", "r", Address(col, number), "s", strconv.Itoa(row.number("s", columnStyles[col])))
	}
	if custom := row.get("customFormat"); custom != "1" && custom != "true" {
		row.unset("s")
	}
	cols := slices.Sorted(maps.Keys(colors))
	found := pick(row, cols, colNumber, newCell)
	for _, col := range cols {
		found[col].set("s", c.styles.refilled(found[col].number("s", 0), colors[col]))
	}
	return err
}

// pick returns a list's entries by their numbers, and adds those that are wanted but missing in their places.
// An entry that states no number follows the one before it.
func pick(list *element, wanted []int, numberOf func(e *element, next int) int, create func(int) *element) map[int]*element {
	found, numbers := map[int]*element{}, make([]int, len(list.children))
	last := 0
	for i, entry := range list.children {
		if entry.name.Local == "extLst" { // comes after them all
			last = excelize.TotalRows
		}
		last = numberOf(entry, last+1)
		numbers[i], found[last] = last, entry
	}
	var merged []*element
	next := 0
	for _, number := range wanted {
		if found[number] != nil {
			continue
		}
		for ; next < len(numbers) && numbers[next] < number; next++ {
			merged = append(merged, list.children[next])
		}
		found[number] = create(number)
		merged = append(merged, found[number])
	}
	list.children = append(merged, list.children[next:]...)
	return found
}
