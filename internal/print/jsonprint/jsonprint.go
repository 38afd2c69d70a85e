// Package jsonprint writes the JSON that commands print.
package jsonprint

import (
	"encoding/json"
	"strings"

	"github.com/rulesheet/rulesheet/internal/base/termtext"
)

// Encode returns an indented document that is safe in a CI service's log.
func Encode[T any](document T) (string, error) {
	var out strings.Builder
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	err := encoder.Encode(document)
	return termtext.JSONForLog(out.String()), err
}
