package termtext

import "github.com/mattn/go-runewidth"

// cells ignores the locale, so that output is the same on every machine.
var cells = &runewidth.Condition{StrictEmojiNeutral: true}

// Width is the number of terminal cells that s takes: two for most Chinese,
// Japanese and Korean characters, none for a combining mark.
func Width(s string) int { return cells.StringWidth(s) }

// PadRight adds spaces after s until it is width cells wide.
func PadRight(s string, width int) string { return cells.FillRight(s, width) }

// Truncate cuts s to at most width cells, ending it with … if anything is lost.
func Truncate(s string, width int) string { return cells.Truncate(s, width, "…") }
