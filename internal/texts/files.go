package texts

import (
	"cmp"
	"errors"
	"io/fs"
	"slices"
	"strings"

	"github.com/rulesheet/rulesheet/internal/base/lists"
	"github.com/rulesheet/rulesheet/internal/base/message"
	"github.com/rulesheet/rulesheet/internal/base/parallel"
	"github.com/rulesheet/rulesheet/internal/base/po"
	"github.com/rulesheet/rulesheet/internal/base/problem"
	"github.com/rulesheet/rulesheet/schema"
	"github.com/rulesheet/rulesheet/schema/diag"
)

// Read reads the PO file of each of a project's other languages. One that is not there yet is empty.
func Read(spec *schema.Spec, files schema.Files) (catalogues []*po.File, faults []diag.Diagnostic) {
	if spec.Languages == nil {
		return nil, nil
	}
	catalogues = parallel.Map(spec.Languages.Others, func(language string) *po.File { return read(spec, files, language) })
	for i, file := range catalogues {
		if file.Fault != nil {
			file.Fault.Place.File = spec.Languages.File(spec.Languages.Others[i])
			faults = append(faults, file.Fault.Diagnostic())
		}
	}
	return catalogues, faults
}

func read(spec *schema.Spec, files schema.Files, language string) *po.File {
	data, err := files.ReadFile(spec.Abs(spec.Languages.File(language)))
	file := po.Parse(data)
	switch named, line := file.Language(); {
	case err != nil && !errors.Is(err, fs.ErrNotExist):
		if cause, ok := errors.AsType[*fs.PathError](err); ok {
			err = cause.Err
		}
		file.Fault = &problem.Problem{
			Code: diag.Read, Essential: true, Message: message.New("The file cannot be read: {reason}.", err),
			Hint: message.New("See that it is a file, and that you may read it."),
		}
	case file.Fault == nil && named != language && slices.Contains(spec.Languages.Others, named):
		file.Fault = &problem.Problem{
			Code: diag.Read, Essential: true, Place: diag.Place{Line: line},
			Message: message.New("This is the file for {language}, but its header says that it is in {named}.", language, named),
			Hint:    message.New("Put the right file here, or change `Language` in its header."),
		}
	}
	return file
}

// inEvery lists the texts of all the builds by table, the first build's first. Some come more than once.
func inEvery(builds []*schema.Build) (texts []Text) {
	for table := range builds[0].Tables {
		for i, b := range builds {
			if i == 0 || b.Tables[table] != builds[0].Tables[table] {
				texts = appendTexts(texts, b.Tables[table])
			}
		}
	}
	return texts
}

// leftOver returns the entries of a file that no text has.
func leftOver(file *po.File, matched []*po.Entry) (left []*po.Entry) {
	marks := takenOf(file, matched)
	for i := range file.Entries {
		if e := &file.Entries[i]; !marks[e.Line] {
			left = append(left, e)
		}
	}
	return left
}

// Unused reports the entries that are in use in a PO file, but in none of the builds.
func Unused(builds []*schema.Build) (found []diag.Diagnostic) {
	spec := builds[0].Spec
	// As a rule the checks have just looked up every entry, which spares a second pass.
	if lists.All(builds[0].Catalogues, (*po.File).AllFound) {
		return nil
	}
	texts, unsure := inEvery(builds), partlyRead(builds)
	left := parallel.Map(builds[0].Catalogues, func(file *po.File) []*po.Entry { return leftOver(file, match(texts, file)) })
	for i, language := range spec.Languages.Others {
		for _, e := range left[i] {
			name, _, _ := strings.Cut(e.Context, "/")
			if e.Obsolete || unsure[name] {
				continue
			}
			if d := unused(spec, spec.Table(name), language, e); d.Severity != diag.Off {
				found = append(found, d.Diagnostic())
			}
		}
	}
	return found
}

func unused(spec *schema.Spec, table *schema.Table, language string, e *po.Entry) problem.Problem {
	found := problem.Problem{
		Code: diag.TextUnused, Severity: cmp.Or(spec.Severity[diag.TextUnused], diag.Warning),
		Place:   diag.Place{File: spec.Languages.File(language), Line: int(e.Line)},
		Subject: e.Context, Value: language + ": " + e.ID,
		Message: message.New("The sheets have no text {source:quoted} at {context:quoted}, so this entry is not used.",
			e.ID, e.Context),
		Hint: message.New("Run `rulesheet texts`, which keeps it as obsolete in case the row comes back."),
	}
	if e.Context == "" {
		found.Message = message.New("The entry for {source:quoted} has no msgctxt, so it is not used.", e.ID)
		found.Hint = message.New("Run `rulesheet texts`, and move the translation to the entry that it writes.")
	}
	if table != nil {
		found.Table, found.Severity = table.Name, cmp.Or(table.Severity[diag.TextUnused], found.Severity)
	}
	return found
}

// partlyRead names the tables, by their earlier names too, that may have texts which could not be read.
func partlyRead(builds []*schema.Build) map[string]bool {
	names := map[string]bool{}
	for _, b := range builds {
		for _, rows := range b.Tables {
			hidesTexts := func(c *schema.Column) bool {
				return (c.Translated() || slices.Contains(rows.Table.Key, c)) && rows.Column(c).HasBad()
			}
			if rows.Incomplete || slices.ContainsFunc(rows.Table.Columns, hidesTexts) {
				for _, name := range append([]string{rows.Table.Name}, rows.Table.Was...) {
					names[name] = true
				}
			}
		}
	}
	return names
}
