package plan

import (
	"cmp"
	"errors"
	"os"
	"path"
	"path/filepath"
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/rulesheet/rulesheet/ingest"
	"github.com/rulesheet/rulesheet/schema/diag"
)

// Folder is what init was pointed at. Its paths have slashes, are relative to Dir, and are in name order.
type Folder struct {
	// Dir is the project file's folder.
	Dir string
	// Sheets are the workbooks and text sheets, and Others every other file.
	Sheets, Others []string
	// Encoding is that of all text sheets which are not Unicode, if the user stated one.
	Encoding string

	books sync.Map
}

// Book is a sheet file.
type Book struct {
	*ingest.Book
	// Encoding is the setting that the file needs, if any, and IsGuess says that no one stated it.
	Encoding string
	IsGuess  bool
}

// Abs returns the absolute path of one of the folder's files.
func (f *Folder) Abs(file string) string { return filepath.Join(f.Dir, filepath.FromSlash(file)) }

// Stem returns the name of one of a folder's files without its extension.
func Stem(file string) string { return strings.TrimSuffix(path.Base(file), path.Ext(file)) }

// Open reads a file once, in the likeliest legacy encoding if it is not Unicode. It is safe for concurrent use.
func (f *Folder) Open(file string) (*Book, error) {
	open, _ := f.books.LoadOrStore(file, sync.OnceValues(func() (*Book, error) { return f.open(f.Abs(file)) }))
	return open.(func() (*Book, error))()
}

// Replace gives later callers of Open this reading of a file, as when a tool's rules say what its encoding is.
func (f *Folder) Replace(file string, book *Book) {
	f.books.Store(file, func() (*Book, error) { return book, nil })
}

func (f *Folder) open(path string) (*Book, error) {
	book, err := ingest.Open(path, ingest.Options{})
	if err != nil || !book.IsText() {
		return &Book{Book: book}, err
	}
	_, err = book.Sheet("")
	if found, ok := errors.AsType[*diag.Diagnostic](err); !ok || found.Code != diag.Encoding {
		return &Book{Book: book}, nil
	}
	data, readErr := os.ReadFile(path)
	labels := []string{f.Encoding}
	if f.Encoding == "" {
		labels = ingest.LikelyEncodings(data)
	}
	if len(labels) == 0 {
		return nil, cmp.Or(readErr, err)
	}
	book, err = ingest.Parse(path, data, ingest.Options{Encoding: labels[0]})
	return &Book{book, labels[0], f.Encoding == ""}, err
}

// DoubtEncoding asks for a guessed encoding to be confirmed, with a sample of a table's sheet.
func (p *Project) DoubtEncoding(table string, book *Book, sheet *ingest.Sheet) {
	for i := 0; i < sheet.Len() && book.IsGuess; i++ {
		for col, cell := range sheet.Row(i).Cells() {
			if utf8.RuneCountInString(cell.Text) < len(cell.Text) {
				p.Doubt(table, "",
					"The file is not UTF-8. As {encoding}, {cell} reads {sample:quoted}; if that is garbled, change `encoding`.",
					book.Encoding, diag.Place{Row: sheet.Row(i).Number(), Col: col}.Cell(), cell.Text)
				return
			}
		}
	}
}
