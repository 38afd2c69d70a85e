package termtext

import (
	"strings"

	"github.com/rulesheet/rulesheet/internal/base/lazy"
)

// CI services obey commands in a job's log: GitHub a line that starts with "::",
// or has "##[" anywhere; Azure "##vso["; TeamCity "##teamcity[".
var (
	hashCommand  = lazy.Regexp(`##[A-Za-z]*\[`)
	colonCommand = lazy.Regexp(`(?m)^([\s\pZ]*):(:)`)
)

// ForLog returns finished lines of text with every command to a CI service
// broken by an escape, as Safe writes them.
func ForLog(text string) string {
	if strings.Contains(text, "::") {
		text = colonCommand().ReplaceAllString(text, `$1\x3a$2`)
	}
	return breakHashes(text, `\x23`)
}

// JSONForLog is ForLog for JSON, whose meaning it keeps.
func JSONForLog(text string) string { return breakHashes(text, `\u0023`) }

// MarkupForLog is ForLog for XML, whose meaning it keeps. No line may start with a user's text.
func MarkupForLog(text string) string { return breakHashes(text, "&#35;") }

func breakHashes(text, escape string) string {
	if !strings.Contains(text, "##") {
		return text
	}
	return hashCommand().ReplaceAllStringFunc(text, func(command string) string { return "#" + escape + command[2:] })
}
