// Package ingest reads CSV, TSV and Excel files into grids of cells: what is
// stored, how it is shown, and where it is.
//
// Every error is a *diag.Diagnostic whose File the caller fills in.
package ingest

import (
	"bytes"
	"errors"
	"io"
	"io/fs"
	"os"
	"slices"
	"strings"
	"sync"

	"github.com/rulesheet/rulesheet/internal/base/message"
)

// Options override what is otherwise detected. Workbooks ignore them.
type Options struct {
	// Encoding is a WHATWG label, such as "gb18030".
	Encoding  string
	Delimiter rune
}

// Book is one file: a workbook, or a text file as a book of one sheet.
type Book struct {
	tabs   []Tab
	sheets []func() (*Sheet, error) // one for each tab
	isText bool
}

// Tab describes one tab of a workbook.
type Tab struct {
	Name   string
	Hidden bool
	// Chart marks a tab with no grid, such as a chart or a dialog.
	Chart bool
}

// Open reads the file at path.
func Open(path string, opts Options) (*Book, error) {
	data, err := readFile(path)
	if err != nil {
		return nil, err
	}
	return parse(path, data, opts)
}

// Parse reads a file that is already in memory; name gives its extension.
// It neither changes nor keeps data.
func Parse(name string, data []byte, opts Options) (*Book, error) {
	if len(data) > maxFileSize {
		return nil, fileTooLarge.Err()
	}
	return parse(name, bytes.Clone(data), opts)
}

// parse owns data, and may rewrite it.
func parse(name string, data []byte, opts Options) (*Book, error) {
	if bytes.HasPrefix(data, []byte(zipMagic)) {
		return openWorkbook(data)
	}
	if err := refuseForeign(name, data); err != nil {
		return nil, err
	}
	read := sync.OnceValues(func() (*Sheet, error) { return readText(name, data, opts) })
	return &Book{tabs: []Tab{{}}, sheets: []func() (*Sheet, error){read}, isText: true}, nil
}

// IsText reports whether the file is CSV or TSV rather than a workbook.
func (b *Book) IsText() bool { return b.isText }

// Tabs returns every tab in order, charts too.
func (b *Book) Tabs() []Tab { return slices.Clone(b.tabs) }

// Names returns the worksheets in tab order. A text file has one, named "".
func (b *Book) Names() []string {
	var names []string
	for _, tab := range b.tabs {
		if !tab.Chart {
			names = append(names, tab.Name)
		}
	}
	return names
}

// Sheet reads the named sheet, once. As in Excel, letter case does not matter.
// It is safe for concurrent use.
func (b *Book) Sheet(name string) (*Sheet, error) {
	found := -1
	for i, tab := range b.tabs {
		if tab.Name == name || found < 0 && strings.EqualFold(tab.Name, name) {
			found = i
		}
	}
	switch {
	case found >= 0:
		return b.sheets[found]()
	case b.isText:
		return nil, unreadable(message.New("A text file has no tabs, so none is named {tab:quoted}.", name),
			message.New("Leave out the part from # on.")).Err()
	}
	return nil, unreadable(message.New("The workbook has no tab named {tab:quoted}. Its tabs are: {tabs:commas}.", name, b.Names()),
		message.New("Rename the tab in Excel, or correct `source` in the project file.")).Err()
}

func readFile(path string) ([]byte, error) {
	info, err := os.Stat(path)
	switch {
	case err != nil:
		return nil, fileError(err)
	case info.IsDir():
		return nil, refuseFolder(path)
	case info.Size() > maxFileSize:
		return nil, fileTooLarge.Err()
	}
	file, err := os.Open(path)
	if err != nil {
		return nil, fileError(err)
	}
	defer func() { _ = file.Close() }()

	// A pipe has no size, so the limit is applied to what is read as well.
	buffer := bytes.NewBuffer(make([]byte, 0, info.Size()+bytes.MinRead))
	if _, err := buffer.ReadFrom(io.LimitReader(file, maxFileSize+1)); err != nil {
		return nil, fileError(err)
	}
	if buffer.Len() > maxFileSize {
		return nil, fileTooLarge.Err()
	}
	return buffer.Bytes(), nil
}

func fileError(err error) error {
	if errors.Is(err, fs.ErrNotExist) {
		return unreadable(message.New("The file does not exist."),
			message.New("Check the name, and whether the file was moved or renamed.")).Err()
	}
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err
	}
	return unreadable(message.New("The file cannot be read: {cause}.", strings.TrimSuffix(err.Error(), ".")),
		message.New("Check that you may read it, and that no other program has locked it.")).Err()
}
