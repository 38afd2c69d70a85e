package adopt

import (
	"cmp"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/rulesheet/rulesheet/ingest"
	"github.com/rulesheet/rulesheet/internal/base/header"
	"github.com/rulesheet/rulesheet/internal/base/message"
	"github.com/rulesheet/rulesheet/internal/base/realpath"
	"github.com/rulesheet/rulesheet/schema/diag"
)

// otherFolders hold other people's files.
var otherFolders = []string{"node_modules", "vendor", "testdata", "__MACOSX"}

// findSheets returns the sheet files at or under the paths, relative to dir and in name order.
func findSheets(dir string, paths []string) ([]string, error) {
	var files []string
	for _, path := range paths {
		found, err := sheetsAt(path)
		if err != nil {
			return nil, err
		}
		for _, file := range found {
			file, err = realpath.Abs(file)
			if err == nil {
				file, err = filepath.Rel(dir, file)
			}
			if err != nil {
				return nil, message.Error("the sheets must be on the same drive as the project: {reason}", err)
			}
			files = append(files, filepath.ToSlash(file))
		}
	}
	slices.Sort(files)
	return slices.Compact(files), nil
}

func sheetsAt(root string) (files []string, err error) {
	switch info, err := os.Stat(root); {
	case errors.Is(err, fs.ErrNotExist):
		return nil, message.Error("there is no file or folder {path}", root)
	case err != nil || !info.IsDir():
		return []string{root}, err
	}
	err = fs.WalkDir(os.DirFS(root), ".", func(path string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil || path == ".":
			return err
		case entry.Type()&(fs.ModeNamedPipe|fs.ModeDevice|fs.ModeSocket) != 0:
			// Reading one could wait for ever.
		case ingest.IsSheetFile(path) && !strings.HasPrefix(entry.Name(), "."):
			files = append(files, filepath.Join(root, path))
		case !strings.HasPrefix(entry.Name(), ".") && !slices.Contains(otherFolders, entry.Name()):
			return nil
		}
		if entry.IsDir() {
			return fs.SkipDir
		}
		return nil
	})
	return files, err
}

func draftFile(dir, file string) *draft {
	d := &draft{}
	book, encoding, err := open(filepath.Join(dir, file))
	if err != nil {
		d.skip(file, err)
		return d
	}
	madeFor := toolOf(book)
	for _, tab := range book.Tabs() {
		t := &table{file: file, tab: tab.Name, onlyTab: len(book.Names()) == 1}
		t.reading.Encoding = encoding
		sheet, err := book.Sheet(tab.Name)
		switch {
		case tab.Chart:
			continue
		case err != nil:
		case tab.Name == tabtoyTypesTab:
			err = message.Error("it holds tabtoy's type definitions, not data")
		case strings.HasPrefix(tab.Name, "#"):
			err = header.ErrNotes
		default:
			err = draftSheet(t, sheet, madeFor)
		}
		if err != nil {
			d.skip(t.source(), err)
			continue
		}
		if encoding != "" {
			t.remark("It is not UTF-8. As {encoding} it reads {sample:quoted}; if that is garbled, change `encoding`.",
				encoding, nonASCIISample(sheet))
		}
		if tab.Hidden {
			t.remark("The tab is hidden in Excel.")
		}
		d.tables = append(d.tables, t)
	}
	return d
}

// open reads a file, in the likeliest legacy encoding if it is not Unicode.
func open(path string) (book *ingest.Book, encoding string, err error) {
	book, err = ingest.Open(path, ingest.Options{})
	if err != nil || !book.IsText() {
		return book, "", err
	}
	_, err = book.Sheet("")
	if codeOf(err) != diag.Encoding {
		return book, "", nil
	}
	data, readErr := os.ReadFile(path)
	labels := ingest.LikelyEncodings(data)
	if len(labels) == 0 {
		return nil, "", cmp.Or(readErr, err)
	}
	book, err = ingest.Parse(path, data, ingest.Options{Encoding: labels[0]})
	return book, labels[0], err
}

func codeOf(err error) diag.Code {
	if found, ok := errors.AsType[*diag.Diagnostic](err); ok {
		return found.Code
	}
	return ""
}

func (d *draft) skip(source string, cause error) {
	note := message.New("Skipped {source}: {reason}.", source, cause)
	if found, ok := errors.AsType[*diag.Diagnostic](cause); ok {
		note = message.New("Skipped {source}{?, line {line}}: {diagnostic}", source, found.Line, found)
	}
	d.skipped = append(d.skipped, note)
}

// nonASCIISample returns the first cell that is not ASCII.
func nonASCIISample(sheet *ingest.Sheet) string {
	for i := range sheet.Len() {
		for _, cell := range sheet.Row(i).Cells() {
			if utf8.RuneCountInString(cell.Text) < len(cell.Text) {
				return cell.Text
			}
		}
	}
	return ""
}
