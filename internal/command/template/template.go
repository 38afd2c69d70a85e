// Package template writes a workbook that guides whoever fills in a project's tables.
package template

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/rulesheet/rulesheet/internal/base/atomicfile"
	"github.com/rulesheet/rulesheet/internal/base/lists"
	"github.com/rulesheet/rulesheet/internal/base/message"
	"github.com/rulesheet/rulesheet/internal/base/realpath"
	"github.com/rulesheet/rulesheet/internal/command/internal/samefile"
	"github.com/rulesheet/rulesheet/schema"
	"github.com/rulesheet/rulesheet/schema/project"
)

// Options says what to write, and where.
type Options struct {
	// Tables names the tables. None means all.
	Tables []string
	Out    string
	// WithData copies the rows in: those of every edition, unless the project was loaded for one.
	WithData bool
	// Force allows replacing a file.
	Force bool
}

// ErrUnreadable says that rows were asked for, and a sheet or a cell of them could not be read.
var ErrUnreadable = message.Error("the rows cannot be copied until they can be read")

// Write makes the workbook, and says how to have the project read it.
// With data, it first proves that the rows read back the same.
func Write(p *project.Project, opts Options) (summary string, err error) {
	tables, err := chosenTables(p.Spec, opts.Tables)
	if err != nil {
		return "", err
	}
	out, err := destination(p, opts)
	if err != nil {
		return "", err
	}
	w := newWriter(p.Build)
	for _, table := range tables {
		t := newTab(w.AddTab(table.Name), p.Build, table, opts.WithData)
		if opts.WithData && t.isUnreadable() {
			return "", ErrUnreadable
		}
		w.add(t)
	}
	for _, t := range w.tabs {
		w.writeTab(t)
	}
	data, err := w.Bytes()
	if err == nil && opts.WithData {
		err = readBack(p, w.tabs, data)
	}
	if err == nil {
		err = os.MkdirAll(filepath.Dir(out), 0o777)
	}
	if err == nil {
		err = atomicfile.Write(out, data)
	}
	if err != nil {
		return "", message.Error("cannot write {file}: {cause}", opts.Out, err)
	}
	return summarise(p.Spec, opts, out, w.tabs), nil
}

func chosenTables(spec *schema.Spec, names []string) ([]*schema.Table, error) {
	if len(spec.Tables) == 0 {
		return nil, message.Error("{file} declares no tables", spec.File)
	}
	if len(names) == 0 {
		return spec.Tables, nil
	}
	known := lists.Map(spec.Tables, func(t *schema.Table) string { return t.Name })
	for _, name := range names {
		if spec.Table(name) == nil {
			return nil, message.Error("there is no table {table:quoted}.{? {suggestion}} Choose {tables:or}",
				name, message.DidYouMean(name, known), known)
		}
	}
	return lists.Map(lists.Distinct(names), spec.Table), nil
}

// destination returns the absolute path to write to, if that harms nothing.
func destination(p *project.Project, opts Options) (string, error) {
	if !strings.EqualFold(filepath.Ext(opts.Out), ".xlsx") {
		return "", message.Error("--out must name an .xlsx file, not {file:quoted}", opts.Out)
	}
	out, err := realpath.Abs(opts.Out)
	if err != nil {
		return "", err
	}
	_, err = os.Lstat(out)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return out, nil
	case err != nil:
		return "", message.Error("cannot write {file}: {cause}", opts.Out, err)
	case samefile.IsInput(p, out):
		return "", message.Error("{file} is one of the project's own sheets, which not even --force replaces. Choose another name",
			opts.Out)
	case !opts.Force:
		return "", message.Error("{file} exists already. Choose another name, or replace it with --force", opts.Out)
	}
	return out, nil
}
