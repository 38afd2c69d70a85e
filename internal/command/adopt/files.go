package adopt

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/rulesheet/rulesheet/ingest"
	"github.com/rulesheet/rulesheet/internal/base/header"
	"github.com/rulesheet/rulesheet/schema/diag"
)

// otherFolders hold other people's files.
var otherFolders = []string{"node_modules", "vendor", "testdata", "__MACOSX"}

// findSheets returns the sheet files at or under the paths, relative to dir and in name order.
func findSheets(dir string, paths []string) ([]string, error) {
	var files []string
	for _, path := range paths {
		info, err := os.Stat(path)
		if errors.Is(err, fs.ErrNotExist) {
			return nil, fmt.Errorf("there is no file or folder %s", path)
		} else if err != nil {
			return nil, err
		}
		found := []string{path}
		if info.IsDir() {
			if found, err = walk(path); err != nil {
				return nil, err
			}
		}
		for _, file := range found {
			if file, err = filepath.Abs(file); err == nil {
				file, err = filepath.Rel(dir, file)
			}
			if err != nil {
				return nil, fmt.Errorf("the sheets must be on the same drive as the project: %w", err)
			}
			files = append(files, filepath.ToSlash(file))
		}
	}
	slices.Sort(files)
	return slices.Compact(files), nil
}

func walk(root string) (files []string, err error) {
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
	style := styleOf(book)
	for _, tab := range book.Tabs() {
		t := &table{file: file, tab: tab.Name, onlyTab: len(book.Names()) == 1}
		t.reading.Encoding = encoding
		sheet, err := book.Sheet(tab.Name)
		switch {
		case tab.Chart:
			continue
		case err != nil:
		case tab.Name == tabtoyTypesTab:
			err = errors.New("it holds tabtoy's type definitions, not data")
		case strings.HasPrefix(tab.Name, "#"):
			err = header.ErrNotes
		default:
			err = draftSheet(t, sheet, style)
		}
		if err != nil {
			d.skip(t.source(), err)
			continue
		}
		if encoding != "" {
			t.remark(fmt.Sprintf("It is not UTF-8. As %s it reads %s; if that is garbled, change `encoding`.", encoding, foreignSample(sheet)))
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
	if book, err = ingest.Open(path, ingest.Options{}); err != nil || !book.IsText() {
		return book, "", err
	}
	if _, err = book.Sheet(""); codeOf(err) != diag.Encoding {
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
	text := cause.Error() + "."
	if found, ok := errors.AsType[*diag.Diagnostic](cause); ok {
		if text = found.Error(); found.Line > 0 {
			source += ", line " + strconv.Itoa(found.Line)
		}
	}
	d.notes = append(d.notes, Note{Source: source, Text: text, Skipped: true})
}
