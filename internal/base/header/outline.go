package header

// Outline says how a table lies in a sheet, as far as telling its rows and columns apart needs.
// Rows and columns count from 0. Where Transposed is set, a row is a column of the sheet and a column is a row.
type Outline struct {
	Transposed bool
	// Header lists the rows that name the columns, from the top.
	Header []int
	// First is the first row that may be data.
	First int
	// Comments marks the rows after it that are no data.
	Comments map[int]bool
	// Key lists the columns that name a row.
	Key []int
	// Carried lists groups of columns. A row that is blank throughout a group belongs with the nearest row above that is not.
	Carried [][]int
	// Records says that the rows which the first of those groups ties together are one record.
	Records bool
	// Lists has, for each list or map of several cells, the columns of each entry. One that goes down has an entry in each row.
	Lists [][][]int
}
