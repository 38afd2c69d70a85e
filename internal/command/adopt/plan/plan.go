// Package plan holds a project file before it is written, with all that init could not take or is unsure of.
// Each reader of another tool's schema adds to one, and so does the guessing of the sheets that remain.
package plan

import (
	"errors"
	"slices"
	"strconv"
	"strings"

	"github.com/rulesheet/rulesheet/internal/base/message"
	"github.com/rulesheet/rulesheet/schema"
	"github.com/rulesheet/rulesheet/schema/diag"
)

// Project is what init will write and say.
type Project struct {
	// Settings are those at the top of the file, other than the ones below.
	Settings                 Map
	Targets                  []string
	Editions, Enums, Structs []Entry
	Tables                   []*Table

	LeftOut []LeftOut
	Doubts  []Doubt
	// Explained holds the cells that are no data and no loss: a tool's definitions, rows of types, columns marked as notes.
	// A filled cell that is not read, explained or left out is found afterwards, and listed.
	Explained []Area

	// covered holds the files and folders whose sheets are not to be guessed at.
	covered []string
	names   map[string]bool
}

// Entry is a named thing in the file. Its value is YAML on one line.
type Entry struct {
	Name, Value string
	Remark      message.Text
}

// Table is one of the file's tables.
type Table struct {
	Name string
	// Settings come before the columns, `source` first.
	Settings Map
	Columns  []Entry
	// Suggestions are settings that are written as comments.
	Suggestions Map
}

// LeftOut is something that the project does not read, or does not carry over.
type LeftOut struct {
	Area
	// Reason is whole sentences.
	Reason message.Text
	// IsWhole says that the area is a whole file or tab, and Line is where in a file its reading failed.
	IsWhole bool
	Line    int
	Loss    Loss
}

// Loss says how much something that is left out matters, from the most to the least.
type Loss int

const (
	// LostValues are cells that a game may read.
	LostValues Loss = iota
	// LostRule is a check or a setting on values that are read.
	LostRule
	// LostNotes is a sheet that nothing takes for data.
	LostNotes
)

// Doubt is a guess that a person should confirm. Its column may be empty.
type Doubt struct {
	Table, Column string
	Message       message.Text
}

// Area is a file, one of its tabs, or a range of cells there. Zeros stand for no bound.
type Area struct {
	File, Sheet              string
	Top, Left, Bottom, Right int
}

// Holds reports whether a cell of the area's sheet is in it.
func (a Area) Holds(row, col int) bool {
	return row >= a.Top && col >= a.Left && (a.Bottom == 0 || row <= a.Bottom) && (a.Right == 0 || col <= a.Right)
}

// Range returns "B2:C9" or "B2", or "" if the area lacks a bound.
func (a Area) Range() string {
	first, last := diag.Place{Row: a.Top, Col: a.Left}.Cell(), diag.Place{Row: a.Bottom, Col: a.Right}.Cell()
	switch {
	case first == "" || last == "":
		return ""
	case first == last:
		return first
	}
	return first + ":" + last
}

// Leave lists an area as left out.
func (p *Project) Leave(area Area, reason message.Template, args ...any) {
	p.LeaveAs(LostValues, area, reason, args...)
}

// LeaveAs is Leave for any kind of loss.
func (p *Project) LeaveAs(loss Loss, area Area, reason message.Template, args ...any) {
	p.LeftOut = append(p.LeftOut, LeftOut{Area: area, Reason: message.New(reason, args...), Loss: loss})
}

// LeaveUnreadable lists a file or a tab with the error that reading it gave.
func (p *Project) LeaveUnreadable(area Area, cause error) {
	if found, ok := errors.AsType[*diag.Diagnostic](cause); ok {
		p.Leave(area, "{problem}{? {hint}}", found.Message, found.Hint)
		p.LeftOut[len(p.LeftOut)-1].Line = found.Line
		return
	}
	p.Leave(area, "{reason}", cause)
}

// Doubt records a guess that may be wrong.
func (p *Project) Doubt(table, column string, doubt message.Template, args ...any) {
	p.Doubts = append(p.Doubts, Doubt{table, column, message.New(doubt, args...)})
}

// AddTarget declares a target, once.
func (p *Project) AddTarget(name string) {
	if !slices.Contains(p.Targets, name) {
		p.Targets = append(p.Targets, name)
	}
}

// Cover says that a tool's schema accounts for a file, or for all under a folder, so that nothing there is guessed at.
func (p *Project) Cover(path string) { p.covered = append(p.covered, path) }

// Covers reports whether Cover was given the file, or a folder above it.
func (p *Project) Covers(file string) bool {
	return slices.ContainsFunc(p.covered, func(path string) bool {
		rest, found := strings.CutPrefix(file, path)
		return found && (rest == "" || rest[0] == '/') || path == "." && !strings.HasPrefix(file, "../")
	})
}

// IsTaken reports whether a table, an enum or a struct has the name, in any letter case.
func (p *Project) IsTaken(name string) bool { return p.names[strings.ToLower(name)] }

// TableName returns the name, numbered if it is taken, and takes it.
func (p *Project) TableName(name string) string {
	if p.names == nil {
		p.names = map[string]bool{}
	}
	return UniqueName(name, p.names)
}

// TypeName is TableName for an enum or a struct, which also cannot be named as a built-in type.
func (p *Project) TypeName(name string) string {
	if IsBuiltIn(name) {
		name += "_2"
	}
	return p.TableName(name)
}

// IsBuiltIn reports whether the project file already means something by a type's name.
func IsBuiltIn(name string) bool {
	return slices.Contains(append(schema.KindNames(), "list", "map", "flags", "ref", "union", "null", "true", "false"),
		strings.ToLower(name))
}

// UniqueName returns the name, numbered if it is taken, and marks it as taken.
func UniqueName(name string, taken map[string]bool) string {
	unique := name
	for n := 2; taken[strings.ToLower(unique)]; n++ {
		unique = name + "_" + strconv.Itoa(n)
	}
	taken[strings.ToLower(unique)] = true
	return unique
}
