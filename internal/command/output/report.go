package output

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/rulesheet/rulesheet/internal/base/termtext"
	"github.com/rulesheet/rulesheet/internal/base/words"
)

// Summary says in one line what writing the folder did.
func (c *Changes) Summary() string {
	var done []string
	if written := len(c.Stale) + len(c.Missing); written > 0 {
		done = append(done, "wrote "+words.Count(written, "file"))
	}
	if len(c.LeftOver) > 0 {
		done = append(done, "removed "+words.Count(len(c.LeftOver), "file"))
	}
	if c.None() {
		done = append(done, "up to date")
	}
	return shown(c.Dir) + ": " + strings.Join(done, ", ")
}

// Listing has a line for each file that is stale, missing or left over.
func (c *Changes) Listing() string {
	var text strings.Builder
	list := func(state string, names []string) {
		for _, name := range names {
			fmt.Fprintf(&text, "%-10s %s\n", state, shown(filepath.Join(c.Dir, name)))
		}
	}
	list("stale", c.Stale)
	list("missing", c.Missing)
	list("left over", c.LeftOver)
	return text.String()
}

// shown is a path from the working folder, if that is shorter.
func shown(path string) string {
	if here, err := os.Getwd(); err == nil {
		if relative, err := filepath.Rel(here, path); err == nil && len(relative) < len(path) {
			path = relative
		}
	}
	return termtext.Safe(filepath.ToSlash(path))
}
