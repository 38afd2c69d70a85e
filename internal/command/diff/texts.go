package diff

import (
	"slices"

	"github.com/rulesheet/rulesheet/internal/base/po"
	"github.com/rulesheet/rulesheet/schema"
)

// noteTranslations says which PO files give players other words. No row shows that, and git shows the words.
func (c *Changes) noteTranslations(old, new *schema.Build) {
	was, is := otherLanguages(old.Spec), otherLanguages(new.Spec)
	for _, language := range was {
		if !slices.Contains(is, language) {
			c.note("Language {language} is removed.", language)
		}
	}
	for i, language := range is {
		at := slices.Index(was, language)
		if at < 0 {
			c.note("Language {language} is new.", language)
			continue
		}
		before, now := old.Catalogues[at], new.Catalogues[i]
		if before.Fault != nil || now.Fault != nil {
			continue
		}
		if changed := changedTranslations(before, now); changed > 0 {
			c.note("{file} adds, changes or loses {count:# translation|# translations}.", new.Spec.Languages.File(language), changed)
		}
	}
}

func otherLanguages(spec *schema.Spec) []string {
	if spec.Languages == nil {
		return nil
	}
	return spec.Languages.Others
}

func changedTranslations(old, new *po.File) (changed int) {
	before := translationsIn(old)
	for source, text := range translationsIn(new) {
		if before[source] != text {
			changed++
		}
		delete(before, source)
	}
	return changed + len(before)
}

// translationsIn returns those that a build may use, by context and source.
func translationsIn(file *po.File) map[[2]string]string {
	found := make(map[[2]string]string, len(file.Entries))
	for _, e := range file.Entries {
		if e.Text != "" && !e.Fuzzy && !e.Obsolete {
			found[[2]string{e.Context, e.ID}] = e.Text
		}
	}
	return found
}
