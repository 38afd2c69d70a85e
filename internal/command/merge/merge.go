// Package merge is the merge command: a three-way merge of workbooks and text sheets, cell by cell.
//
// Package align says which rows and columns of the three versions are the same, and where each goes. Everything that
// names a cell is then put in the merged sheet's coordinates, so that only real edits are left as differences.
package merge

import (
	"bytes"
	"cmp"
	"errors"
	"os"
	"path/filepath"
	"slices"

	"github.com/rulesheet/rulesheet/ingest"
	"github.com/rulesheet/rulesheet/internal/base/atomicfile"
	"github.com/rulesheet/rulesheet/internal/base/gitrepo"
	"github.com/rulesheet/rulesheet/internal/base/message"
	"github.com/rulesheet/rulesheet/internal/command/merge/internal/align"
	"github.com/rulesheet/rulesheet/schema/diag"
)

const (
	base, ours, theirs = align.Base, align.Ours, align.Theirs
	none               = align.None
)

var (
	versions = []align.Side{base, ours, theirs}
	sides    = []align.Side{ours, theirs}
)

// Request names the files to merge.
type Request struct {
	// Ours is replaced by the result. Base may be empty, if both sides added the file.
	Base, Ours, Theirs string
	// Path is the file's place in its project, if that is not Ours.
	Path string
	// Project is the project file or its folder. Empty means the one that reads Path, if there is one.
	Project string
	// Found is nil, or is told of the first project file that reads Path, before anything is worded.
	Found func(file string)
}

// Name is what messages call the file.
func (r Request) Name() string { return filepath.ToSlash(cmp.Or(r.Path, r.Ours)) }

// Result is what a merge leaves for a person to see to.
type Result struct {
	Conflicts []Conflict
	Notes     []message.Text
}

// Conflict is a cell that holds a marker.
type Conflict struct {
	Place   diag.Place
	Message message.Text
}

// Refusal is the reason why files cannot be merged faithfully. Ours is then as it was.
type Refusal struct{ Reason message.Text }

func (r *Refusal) Error() string { return r.Reason.String() }

func refuse(template message.Template, args ...any) error {
	return &Refusal{message.New(template, args...)}
}

// job is one merge.
type job struct {
	Result
	// name is what messages call the file.
	name   string
	data   [3][]byte
	tables *tables
}

// Run merges the files. Its error is a [*Refusal], unless a file cannot be had or written.
func Run(request Request) (*Result, error) {
	j := &job{name: request.Name()}
	for side, path := range []string{request.Base, request.Ours, request.Theirs} {
		data, err := os.ReadFile(path)
		if err != nil {
			return nil, message.Error("cannot read a file to merge: {cause}", err)
		}
		j.data[side] = data
	}
	if err := j.findTables(request); err != nil {
		return nil, err
	}
	before := j.data[ours]
	merged, err := j.mergeStored()
	if err != nil {
		return nil, err
	}
	if !bytes.Equal(merged, before) {
		if err := atomicfile.Write(request.Ours, merged); err != nil {
			return nil, message.Error("cannot write the merged file: {cause}", err)
		}
	}
	return &j.Result, nil
}

// mergeStored takes the versions as git stores them, which under LFS is as pointers, and returns the result in that form.
func (j *job) mergeStored() ([]byte, error) {
	if !slices.ContainsFunc(j.data[:], gitrepo.IsPointer) {
		return j.merge()
	}
	for _, side := range versions {
		if !gitrepo.IsPointer(j.data[side]) {
			continue
		}
		file, err := gitrepo.Smudge(j.name, j.data[side])
		if err != nil {
			return nil, unreadable(side, message.Error("It is in git LFS, and could not be fetched: {cause}", err))
		}
		j.data[side] = file
	}
	merged, err := j.merge()
	if err != nil {
		return nil, err
	}
	return gitrepo.Clean(j.name, merged)
}

func (j *job) merge() ([]byte, error) {
	if bytes.Equal(j.data[theirs], j.data[base]) || bytes.Equal(j.data[theirs], j.data[ours]) {
		return j.data[ours], nil
	}
	var books [3]*ingest.Book
	for _, side := range versions {
		if side == base && len(j.data[base]) == 0 {
			continue
		}
		book, err := ingest.Parse(j.name, j.data[side], j.tables.options)
		if err != nil {
			return nil, unreadable(side, err)
		}
		books[side] = book
	}
	isText := books[ours].IsText()
	switch {
	case books[theirs].IsText() != isText || books[base] != nil && books[base].IsText() != isText:
		return nil, refuse("Some of the versions are workbooks, and some are text.")
	case bytes.Equal(j.data[ours], j.data[base]):
		return j.data[theirs], nil
	case isText:
		return j.mergeText(books)
	}
	return j.mergeBooks(books)
}

func unreadable(side align.Side, err error) error {
	cause := message.Verbatim(err.Error())
	if found, ok := errors.AsType[*diag.Diagnostic](err); ok {
		cause = message.Join(message.Verbatim(found.Message), message.Verbatim(found.Hint))
	}
	switch side {
	case base:
		return refuse("The base version cannot be read. {cause}", cause)
	case ours:
		return refuse("Our version cannot be read. {cause}", cause)
	}
	return refuse("Their version cannot be read. {cause}", cause)
}

func (j *job) note(template message.Template, args ...any) {
	j.Notes = append(j.Notes, message.New(template, args...))
}

// choose is the three-way rule: it returns the side that changed a value, or ours. Ok is false if they changed it differently.
func choose[T comparable](values [3]T) (side align.Side, ok bool) {
	switch {
	case values[theirs] == values[base] || values[theirs] == values[ours]:
		return ours, true
	case values[ours] == values[base]:
		return theirs, true
	}
	return ours, false
}

// each applies a function to the three versions of something.
func each[T, U any](three [3]T, convert func(T) U) [3]U {
	return [3]U{convert(three[base]), convert(three[ours]), convert(three[theirs])}
}
