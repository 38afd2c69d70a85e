// Package terminal adds what only a person at a terminal should get: colour and progress.
package terminal

import (
	"io"
	"os"

	"golang.org/x/term"

	"github.com/rulesheet/rulesheet/internal/base/message"
)

// Style is a way to show text.
type Style string

// The styles, as parameters of the terminal's escape sequence.
const (
	Bold   Style = "1"
	Faint  Style = "2"
	Red    Style = "1;31"
	Green  Style = "32"
	Yellow Style = "1;33"
	Cyan   Style = "36"
)

// Palette colours text if it is true.
type Palette bool

// Paint returns the text in a style.
func (p Palette) Paint(style Style, text string) string {
	if !p || style == "" || text == "" {
		return text
	}
	return "\x1b[" + string(style) + "m" + text + "\x1b[0m"
}

// PaletteFor says whether to colour what goes to w. NO_COLOR turns colour off,
// and CLICOLOR_FORCE turns it on for a pipe, such as a CI log.
func PaletteFor(w io.Writer) Palette {
	if os.Getenv("NO_COLOR") != "" {
		return false
	}
	force := os.Getenv("CLICOLOR_FORCE")
	_, ok := screen(w)
	return Palette(ok || force != "" && force != "0")
}

// FillWidth returns the width at which to break the sentences that go to w, or 0 to leave them whole. Only Chinese on a
// terminal is broken: left to the terminal, a line could start with a full stop.
func FillWidth(w io.Writer) int {
	if message.Spoken() == nil {
		return 0
	}
	file, ok := screen(w)
	if !ok {
		return 0
	}
	width, _, _ := term.GetSize(int(file.Fd()))
	return width
}

// screen returns the terminal behind w, if there is one that understands escape sequences.
func screen(w io.Writer) (*os.File, bool) {
	if wrapper, ok := w.(interface{ Unwrap() io.Writer }); ok {
		w = wrapper.Unwrap()
	}
	file, ok := w.(*os.File)
	return file, ok && os.Getenv("TERM") != "dumb" && term.IsTerminal(int(file.Fd())) && enableEscapes(file)
}
