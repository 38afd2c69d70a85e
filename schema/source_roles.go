package schema

import (
	"slices"
	"strings"

	"github.com/rulesheet/rulesheet/internal/base/glob"
)

// purpose is what a source's sheets are for. Where globs of two purposes fit a sheet, the later one has it.
type purpose int

const (
	asRows purpose = iota
	asClaims
	asPatch
	asEditionClaims
)

// use is a source that names a file.
type use struct {
	Source
	role purpose
}

func (s Source) isPattern() bool { return glob.IsPattern(s.Path) || glob.IsPattern(s.Sheet) }

func (l *library) roleOf(table *Table, source Source) purpose {
	switch {
	case !slices.Contains(table.Sources, source):
		return asPatch
	case table.Name != "":
		return asRows
	case slices.Contains(l.spec.Claims, source):
		return asClaims
	}
	return asEditionClaims
}

// fileID ignores letter case, as Windows and macOS do.
func (l *library) fileID(file string) string { return strings.ToLower(l.spec.Abs(file)) }

// listUses finds the sources that name each file, leaving out the tables' globs, which never take a sheet from another.
func (l *library) listUses() map[string][]use {
	uses := map[string][]use{}
	add := func(sources []Source, as purpose) {
		for _, source := range sources {
			if as == asRows && source.isPattern() {
				continue
			}
			for _, file := range glob.Sheets(source.Path, l.folder) {
				uses[l.fileID(file)] = append(uses[l.fileID(file)], use{source, as})
			}
		}
	}
	for _, table := range l.spec.Tables {
		add(table.Sources, asRows)
	}
	add(l.spec.Claims, asClaims)
	for _, edition := range l.spec.Editions {
		add(edition.Claims, asEditionClaims)
		for _, patch := range edition.Patches {
			add(patch.Sources, asPatch)
		}
	}
	return uses
}

// yields reports whether a glob must pass over a tab, or a whole file if tab is empty, because it has another role.
func (l *library) yields(own use, file, tab string) bool {
	return own.isPattern() && slices.ContainsFunc(l.uses()[l.fileID(file)], func(other use) bool {
		// An edition's claims may well include the project's.
		isShared := other.role == own.role || own.role == asEditionClaims && other.role == asClaims
		isSame := other.Sheet == "" || own.Sheet == "" || strings.EqualFold(other.Sheet, tab) ||
			tab != "" && glob.MatchesTab(other.Sheet, tab)
		return isSame && !isShared && (other.role > own.role || !other.isPattern())
	})
}
