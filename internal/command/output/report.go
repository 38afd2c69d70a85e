package output

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/rulesheet/rulesheet/internal/base/message"
	"github.com/rulesheet/rulesheet/internal/base/realpath"
	"github.com/rulesheet/rulesheet/internal/base/termtext"
)

// Summary says in one line what writing the folder did.
func (c *Changes) Summary() string {
	switch written := len(c.Stale) + len(c.Missing); {
	case c.None():
		return message.String("{folder}: up to date", shown(c.Dir))
	case written == 0:
		return message.String("{folder}: removed {removed:# file|# files}", shown(c.Dir), c.LeftOver)
	default:
		return message.String("{folder}: wrote {written:# file|# files}{?, removed {removed:# file|# files}}",
			shown(c.Dir), written, len(c.LeftOver))
	}
}

// Listing has a line for each file that is stale, missing or left over.
func (c *Changes) Listing() string {
	var text strings.Builder
	list := func(state string, names []string) {
		for _, name := range names {
			fmt.Fprintf(&text, "%-10s %s\n", state, shown(filepath.Join(c.Dir, name)))
		}
	}
	list(message.String("stale"), c.Stale)
	list(message.String("missing"), c.Missing)
	list(message.String("left over"), c.LeftOver)
	return text.String()
}

// shown is a path from the working folder, if that is shorter.
func shown(path string) string {
	if here, err := os.Getwd(); err == nil {
		if relative, err := filepath.Rel(realpath.Of(here), realpath.Of(path)); err == nil && len(relative) < len(path) {
			path = relative
		}
	}
	return termtext.Safe(filepath.ToSlash(path))
}
