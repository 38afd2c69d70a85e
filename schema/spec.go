// Package schema models a project: what its file declares, the types, and the
// typed tables read from its sheets.
//
// Files are named by their job: spec (the declarations), type (one file for each
// kind), meaning, source (files and tabs), bind (finding a table in a sheet), grid
// (where its cells are), read (cells to values), and the results: vector, rows and build.
//
// It is a stage of the compiler. Programs call
// [github.com/rulesheet/rulesheet/schema/project].
package schema

import (
	"time"

	"github.com/rulesheet/rulesheet/internal/base/lists"
	"github.com/rulesheet/rulesheet/schema/diag"
)

// Spec is a project file with every name resolved. Lists keep the file's order.
type Spec struct {
	// Dir is the absolute folder of the project file, and File its name there.
	Dir, File string

	Go       GoSettings
	Enums    []*Enum
	Structs  []*Struct
	Tables   []*Table
	Targets  []*Target
	Editions []*Edition

	// Outputs lists the settings for the languages other than Go: the project's, and then each target's.
	Outputs []Output

	// Reading holds the settings at the top of the file. Each table has its own copy.
	Reading  Reading
	Severity map[diag.Code]diag.Severity
	// Economy is nil unless the project says what is free.
	Economy *Economy
	// Languages is nil unless the project has PO files.
	Languages *Languages
	// Claims names the sheets of published odds.
	Claims []Source
	// Baseline is a path relative to Dir, or empty.
	Baseline string
	// Includes lists the other files read with the project file, relative to Dir.
	Includes []string
	// Snapshot is the format that snapshots are exported in. Zero means 1.
	Snapshot int
	// Warnings lists the settings that are valid, but do not do what they seem to.
	Warnings []diag.Diagnostic
}

// GoSettings says where and how a Go package is generated. Empty means not given.
type GoSettings struct {
	Package, Out, Import string
	Standalone           bool
	Line                 int
}

// Output says where the project, or one target, gets its code in a language other than Go.
type Output struct {
	// Language is the setting's name: "csharp", "typescript" or "lua".
	Language string
	// Target is nil for the whole project.
	Target *Target
	// Out is the folder, or empty. Namespace is for C#, and a target that gives none has the project's.
	Out, Namespace string
	Line           int
}

// Target is a consumer that may get only some tables and columns.
type Target struct {
	Name string
	// Go is nil unless the target has settings of its own. Those that it leaves
	// out are the project's, except Out and Import.
	Go   *GoSettings
	Line int
}

// Edition is a variant of the data.
type Edition struct {
	Name    string
	Tags    []string
	Patches []Patch
	// Claims replaces the project's, unless it is nil.
	Claims []Source
	Line   int
}

// Patch names the sheets that change one table in an edition.
type Patch struct {
	Table   *Table
	Sources []Source
}

// Source is one entry of a source setting. Both parts may be globs.
type Source struct {
	// Path is relative to the project file, with forward slashes.
	Path string
	// Sheet is what follows the "#", or empty.
	Sheet string
	Line  int
}

// Reading holds the settings that say how sheets are read. Zero values mean
// detect, or the default.
type Reading struct {
	Encoding  string
	Delimiter rune
	// Decimal is '.' or ','.
	Decimal byte
	// DateOrder is "dmy", "mdy" or "ymd".
	DateOrder string
	// Comment lists the marks of comment rows. Nil means "##"; empty means none.
	Comment []string
	// ExtraColumns is the severity of an undeclared column. Empty means a warning.
	ExtraColumns diag.Severity
	// Zone is that of dates and times which name none. Nil means UTC.
	Zone *time.Location
}

// Table returns the table of that name, or nil.
func (s *Spec) Table(name string) *Table {
	return lists.Find(s.Tables, func(t *Table) bool { return t.Name == name })
}

// Target returns the target of that name, or nil.
func (s *Spec) Target(name string) *Target {
	return lists.Find(s.Targets, func(t *Target) bool { return t.Name == name })
}

// Edition returns the edition of that name, or nil.
func (s *Spec) Edition(name string) *Edition {
	return lists.Find(s.Editions, func(e *Edition) bool { return e.Name == name })
}

// Place returns a line of the project file as a place; its String is "rulesheet.yaml:41".
func (s *Spec) Place(line int) diag.Place { return diag.Place{File: s.File, Line: line} }
