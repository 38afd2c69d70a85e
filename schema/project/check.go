package project

import (
	"errors"
	"strings"

	"github.com/rulesheet/rulesheet/internal/base/lists"
	"github.com/rulesheet/rulesheet/internal/base/message"
	"github.com/rulesheet/rulesheet/internal/base/termtext"
)

// maxListed is how many errors the result of Check spells out.
const maxListed = 50

// Check is `rulesheet check` for a Go test: it checks every edition of the project
// that [Find] finds for a path, under the project's baseline. It returns nil if there
// is no error, and else one that lists them. For warnings or details, use [Load].
func Check(path string) error {
	p, err := Load(path, Options{AllEditions: true})
	if err != nil || p.Errors() == 0 {
		return err
	}
	lines := []string{message.String("{count:# error|# errors} in the sheets:", p.Errors())}
	for _, d := range lists.Filter(p.Diagnostics, isError)[:min(p.Errors(), maxListed)] {
		lines = append(lines, termtext.Safe(message.String("[{code}{?, edition {edition}}] {problem}", d.Code, d.Edition, d)))
	}
	if more := p.Errors() - maxListed; more > 0 {
		lines = append(lines, message.String("and {count:grouped} more", more))
	}
	return errors.New(termtext.ForLog(strings.Join(lines, "\n")))
}
