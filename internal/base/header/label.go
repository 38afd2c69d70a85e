package header

import (
	"slices"
	"strings"
)

// labels lists what a table may call the column of its rows' names, best first.
var labels = []string{"displayname", "name", "title", "label", "名称", "名字", "名前", "이름"}

var labelSpacers = strings.NewReplacer("_", "", "-", "", " ", "")

// LabelRank is 0 for the column that best names a row, more for a worse one, and -1 for any other.
func LabelRank(column string) int {
	return slices.Index(labels, strings.ToLower(labelSpacers.Replace(column)))
}
