package schema

import (
	"strings"

	"github.com/rulesheet/rulesheet/internal/base/po"
)

// LanguageMark stands for a language's name in [Languages.Files].
const LanguageMark = "{language}"

// Languages says what the texts in cells are translated into, and where the translations are kept.
type Languages struct {
	Source string
	Others []string
	// Files is the path of each PO file, relative to the project file.
	Files string
}

// File returns the path of a language's PO file.
func (l *Languages) File(language string) string {
	return strings.ReplaceAll(l.Files, LanguageMark, language)
}

// Catalogue returns the PO file at a path relative to the project file, or nil.
func (b *Build) Catalogue(path string) *po.File {
	for i, file := range b.Catalogues {
		if b.Spec.Languages.File(b.Spec.Languages.Others[i]) == path {
			return file
		}
	}
	return nil
}

// Translated reports whether the column holds a text that PO files translate.
func (c *Column) Translated() bool { return c.Type.Holds(func(t *Type) bool { return t.Translate }) }
