package odds

import (
	"strings"

	"github.com/rulesheet/rulesheet/internal/base/lazy"
)

var (
	plainNumber = lazy.Regexp(`^-[0-9]+(\.[0-9]+)?$`)
	// A spreadsheet takes the first four, in either width, for the start of a formula; the last starts comments and errors.
	riskyStart = lazy.Regexp(`^[=+\-@＝＋－＠#]`)
)

// ClaimCell returns a name as a sheet of claims should hold it. One that a
// spreadsheet would run, or a reader would trim, goes between apostrophes.
func ClaimCell(name string) string {
	if riskyStart().MatchString(name) && !plainNumber().MatchString(name) || strings.TrimSpace(name) != name || ClaimName(name) != name {
		return "'" + name + "'"
	}
	return name
}

// ClaimName undoes ClaimCell.
func ClaimName(cell string) string {
	if len(cell) >= 2 && cell[0] == '\'' && cell[len(cell)-1] == '\'' {
		return cell[1 : len(cell)-1]
	}
	return cell
}
