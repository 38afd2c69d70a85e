package check

import (
	"embed"
	"strings"

	"golang.org/x/tools/txtar"

	"github.com/rulesheet/rulesheet/internal/base/message"
	"github.com/rulesheet/rulesheet/schema/diag"
)

// Each document is a txtar archive named for its code. Its comment has a summary
// line, the meaning, and a last paragraph on the fix. Its files are a project
// that fails, and under fix/ the files that fix it.
//
//go:embed explain/*.txtar
var explanations embed.FS

// Explanation documents one code, for the explain command, SARIF and the manual.
type Explanation struct {
	Code diag.Code
	// Summary is one sentence. Meaning is Markdown paragraphs, and Fix is one.
	Summary, Meaning, Fix string
	// Failing is a project that gives the code. Fixed replaces or adds files, so that it passes.
	Failing, Fixed []ExampleFile
}

// ExampleFile is one file of an explanation's project.
type ExampleFile struct {
	Name, Text string
	// Note says what the text cannot show, such as its encoding.
	Note string
}

// ExplainedCodes lists every code, in name order.
func ExplainedCodes() (codes []diag.Code) {
	entries, _ := explanations.ReadDir("explain")
	for _, entry := range entries {
		codes = append(codes, diag.Code(strings.TrimSuffix(entry.Name(), ".txtar")))
	}
	return codes
}

// Explain returns a code's documentation, if there is such a code.
func Explain(code diag.Code) (Explanation, bool) {
	data, err := explanations.ReadFile("explain/" + string(code) + ".txtar")
	if err != nil {
		return Explanation{}, false
	}
	archive := txtar.Parse(data)
	paragraphs := strings.Split(strings.TrimSpace(string(archive.Comment)), "\n\n")
	for i, paragraph := range paragraphs {
		paragraphs[i] = message.Prose(paragraph)
	}
	last := len(paragraphs) - 1
	e := Explanation{Code: code, Summary: paragraphs[0], Meaning: strings.Join(paragraphs[1:last], "\n\n"), Fix: paragraphs[last]}
	for _, file := range archive.Files {
		name, note, _ := strings.Cut(file.Name, ", ")
		note = message.Prose(note)
		if name, fixed := strings.CutPrefix(name, "fix/"); fixed {
			e.Fixed = append(e.Fixed, ExampleFile{name, string(file.Data), note})
		} else {
			e.Failing = append(e.Failing, ExampleFile{name, string(file.Data), note})
		}
	}
	return e, true
}
