package merge

import (
	"path/filepath"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/rulesheet/rulesheet/ingest"
	"github.com/rulesheet/rulesheet/internal/base/gitrepo"
	"github.com/rulesheet/rulesheet/internal/base/glob"
	"github.com/rulesheet/rulesheet/internal/base/header"
	"github.com/rulesheet/rulesheet/internal/base/lists"
	"github.com/rulesheet/rulesheet/internal/base/realpath"
	"github.com/rulesheet/rulesheet/internal/command/readers"
	"github.com/rulesheet/rulesheet/schema"
	"github.com/rulesheet/rulesheet/schema/projectfile"
)

// tables is what the projects that read a file say of it.
type tables struct {
	name string
	uses []use
	// options say how a text sheet is read.
	options ingest.Options
}

// use is a table's reading of the file.
type use struct {
	spec  *schema.Spec
	table *schema.Table
	// tab is a name or a glob, or empty for the only sheet.
	tab     string
	isPatch bool
}

func (j *job) findTables(request Request) error {
	j.tables = &tables{name: j.name}
	found, err := readers.Find([]string{filepath.FromSlash(j.name)}, request.Project)
	if err != nil {
		return err
	}
	if request.Found != nil && len(found.Projects) > 0 {
		request.Found(found.Projects[0])
	}
	absolute, _ := realpath.Abs(filepath.FromSlash(j.name)) // Find has seen that the working folder is known
	for _, file := range found.Projects {
		spec, mistakes := projectfile.Load(file, schema.Disk{})
		if len(mistakes) > 0 {
			return refuse("The project file, which gives the keys, has a mistake: {mistake}", mistakes[0].Error())
		}
		add := func(table *schema.Table, sources []schema.Source, isPatch bool) {
			for _, source := range sources {
				if spec.Reaches(source, absolute) || spec.Reaches(source, realpath.Of(absolute)) {
					j.tables.uses = append(j.tables.uses, use{spec, table, source.Sheet, isPatch})
				}
			}
		}
		for _, table := range spec.Tables {
			add(table, table.Sources, false)
		}
		add(schema.ClaimsTable(spec, spec.Claims), spec.Claims, false)
		for _, edition := range spec.Editions {
			add(schema.ClaimsTable(spec, edition.Claims), edition.Claims, false)
			for _, patch := range edition.Patches {
				add(patch.Table, patch.Sources, true)
			}
		}
	}
	// Where several tables read one sheet, a key says the most.
	slices.SortStableFunc(j.tables.uses, func(a, b use) int { return min(1, len(b.table.Key)) - min(1, len(a.table.Key)) })
	if len(j.tables.uses) > 0 {
		j.tables.options = j.optionsFor(j.tables.uses[0].table)
	}
	return nil
}

func (j *job) optionsFor(table *schema.Table) ingest.Options {
	options := ingest.Options{Encoding: table.Reading.Encoding, Delimiter: table.Reading.Delimiter}
	// The declared encoding is the working tree's, and git hands a driver what it stores.
	if options.Encoding != "" && lists.All(j.data[:], utf8.Valid) && gitrepo.IsRecoded(j.name) {
		options.Encoding = ""
	}
	return options
}

// declared says how a table lies in the sheet, if one reads it and finds its header there.
func (t *tables) declared(sheet *ingest.Sheet, isOnly bool) (header.Outline, bool) {
	for _, u := range t.uses {
		if u.tab == "" && isOnly || strings.EqualFold(u.tab, sheet.Name) ||
			glob.IsPattern(u.tab) && glob.MatchesTab(u.tab, sheet.Name) {
			if outline, ok := u.spec.Outline(u.table, sheet, u.isPatch); ok {
				return outline, true
			}
		}
	}
	return header.Outline{}, false
}

// headerDepth is how many rows are searched for the header of a sheet that no table reads.
const headerDepth = 10

// outline is as declared, or else has no more than a likely header.
func (t *tables) outline(sheet *ingest.Sheet, isOnly bool) header.Outline {
	outline, ok := t.declared(sheet, isOnly)
	for i, most := 0, 0; !ok && i < min(sheet.Len(), headerDepth); i++ {
		// A title is narrower than the header, and a row of types comes after it.
		if cells := header.Filled(sheet.Row(i)); 2*len(cells) > 3*most && lists.All(cells, header.IsWords) {
			outline.Header, outline.First, most = []int{sheet.Row(i).Number() - 1}, sheet.Row(i).Number(), len(cells)
		}
	}
	return outline
}

// outlineText is outline for a text sheet, which it reads again if its table makes sense only with another delimiter.
func (t *tables) outlineText(sheet *ingest.Sheet, data []byte) (*ingest.Sheet, header.Outline) {
	if outline, ok := t.declared(sheet, true); ok {
		return sheet, outline
	}
	for i := 0; len(t.uses) > 0 && i < len(",;\t"); i++ {
		book, err := ingest.Parse(t.name, data, ingest.Options{Encoding: t.options.Encoding, Delimiter: rune(",;\t"[i])})
		if err != nil {
			continue
		}
		if other, err := book.Sheet(""); err == nil {
			if outline, ok := t.declared(other, true); ok {
				return other, outline
			}
		}
	}
	return sheet, t.outline(sheet, true)
}
