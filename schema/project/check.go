package project

import (
	"errors"
	"strings"

	"github.com/rulesheet/rulesheet/internal/base/termtext"
	"github.com/rulesheet/rulesheet/internal/base/words"
	"github.com/rulesheet/rulesheet/schema/diag"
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
	lines := []string{words.Count(p.Errors(), "error") + " in the sheets:"}
	for _, d := range p.Diagnostics {
		if d.Severity != diag.Error {
			continue
		}
		if len(lines) > maxListed {
			lines = append(lines, "and "+words.Number(p.Errors()-maxListed)+" more")
			break
		}
		code := string(d.Code)
		if d.Edition != "" {
			code += ", edition " + d.Edition
		}
		lines = append(lines, termtext.Safe("["+code+"] "+d.Error()))
	}
	return errors.New(termtext.ForLog(strings.Join(lines, "\n")))
}
