package codegen

import (
	"fmt"
	"strings"
	"unicode"

	"github.com/rulesheet/rulesheet/internal/base/lazy"
	"github.com/rulesheet/rulesheet/schema"
)

// windowsDevice matches the names that Windows gives to no file, whatever their extension.
var windowsDevice = lazy.Regexp(`(?i)^(con|prn|aux|nul|com\d|lpt\d)$`)

// tableFiles returns an empty file for each table, under a name that stays in
// its folder and is distinct on every system.
func tableFiles(b *schema.Build, extension string) []File {
	files := make([]File, len(b.Tables))
	taken := map[string]bool{}
	for i, rows := range b.Tables {
		stem := escapeName(rows.Table.Name)
		name := stem
		for n := 2; taken[strings.ToLower(name)] || windowsDevice().MatchString(name); n++ {
			name = fmt.Sprintf("%s~%d", stem, n)
		}
		taken[strings.ToLower(name)] = true
		files[i].Name = name + extension
	}
	return files
}

func escapeName(name string) string {
	var escaped strings.Builder
	for _, r := range name {
		if unicode.In(r, unicode.Letter, unicode.Digit, unicode.Mark) || r == '_' || r == '-' {
			escaped.WriteRune(r)
			continue
		}
		for _, b := range []byte(string(r)) {
			fmt.Fprintf(&escaped, "%%%02X", b)
		}
	}
	return escaped.String()
}
