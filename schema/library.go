package schema

import (
	"errors"
	"io/fs"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/rulesheet/rulesheet/ingest"
	"github.com/rulesheet/rulesheet/internal/base/glob"
	"github.com/rulesheet/rulesheet/internal/base/parallel"
	"github.com/rulesheet/rulesheet/internal/base/words"
	"github.com/rulesheet/rulesheet/schema/diag"
)

// library opens each of a project's files once, however many tables read it.
type library struct {
	spec  *Spec
	files Files

	mu      sync.Mutex
	books   map[bookID]func() (*ingest.Book, error)
	folders map[string]func() ([]fs.DirEntry, error)
}

type bookID struct {
	path    string
	options ingest.Options
}

// foundSheet is a sheet, and its file relative to the project's.
type foundSheet struct {
	file string
	*ingest.Sheet
}

// sheets returns those that the sources name, each once, and the reasons why others cannot be had.
func (l *library) sheets(table *Table, sources []Source) (found []foundSheet, faults []diag.Diagnostic) {
	fail := func(file string, err error) {
		var d *diag.Diagnostic
		if !errors.As(err, &d) {
			d = unreadable(err)
		}
		fault := *d
		fault.File, fault.Table, fault.Severity, fault.Essential = file, table.Name, diag.Error, true
		faults = append(faults, fault)
	}
	seen := map[*ingest.Sheet]bool{}
	for _, source := range sources {
		files := glob.Sheets(source.Path, l.folder)
		if files == nil {
			fail(source.Path, l.sourceFault(source, "No file matches "+words.Quote(source.Path)+".", "Restore the files"))
		}
		for _, result := range parallel.Map(files, func(file string) opened { return l.open(file, source, table.Reading) }) {
			for _, err := range result.errs {
				fail(result.file, err)
			}
			for _, sheet := range result.sheets {
				if !seen[sheet] {
					seen[sheet] = true
					found = append(found, foundSheet{result.file, sheet})
				}
			}
		}
	}
	return found, faults
}

type opened struct {
	file   string
	sheets []*ingest.Sheet
	errs   []error
}

func (l *library) open(file string, source Source, reading Reading) opened {
	result := opened{file: file}
	book, err := l.book(file, ingest.Options{Encoding: reading.Encoding, Delimiter: reading.Delimiter})
	var names []string
	if err == nil {
		names, err = l.tabs(book, file, source)
	} else if nearest, ok := l.similarFile(file); ok {
		err = l.sourceFault(source, "The file is not there, but "+words.Quote(nearest)+" is.", "Rename that file")
	}
	if err != nil {
		result.errs = append(result.errs, err)
	}
	for _, name := range names {
		if sheet, err := book.Sheet(name); err != nil {
			result.errs = append(result.errs, err)
		} else {
			result.sheets = append(result.sheets, sheet)
		}
	}
	return result
}

// tabs returns the names of the sheets that a source takes from a book.
func (l *library) tabs(book *ingest.Book, file string, source Source) ([]string, error) {
	names := book.Names()
	switch {
	case book.IsText() && source.Sheet != "":
		return nil, l.sourceFault(source, "A text file has no tabs, but the source names the tab "+words.Quote(source.Sheet)+".", "Save it as a workbook")
	case source.Sheet == "" && len(names) != 1:
		return nil, l.sourceFault(source, "The workbook has "+words.Count(len(names), "tab")+" ("+words.And(names)+"), and the source does not say which to read.",
			"Add the tab to its name, as in "+path.Base(file)+"#"+append(slices.Clone(names), "Sheet1")[0])
	case source.Sheet == "":
		return names, nil
	case !glob.IsPattern(source.Sheet):
		return []string{source.Sheet}, nil
	}
	matching := slices.DeleteFunc(slices.Sorted(slices.Values(names)), func(name string) bool {
		return !glob.MatchesTab(source.Sheet, name)
	})
	if len(matching) == 0 {
		return nil, l.sourceFault(source, "No tab matches "+words.Quote(source.Sheet)+"; the workbook has "+words.And(names)+".", "Rename the tabs")
	}
	return matching, nil
}

func (l *library) sourceFault(source Source, message, remedy string) *diag.Diagnostic {
	return &diag.Diagnostic{Code: diag.Read, Message: message, Hint: remedy + ", or change the source at " + l.spec.Place(source.Line).String() + "."}
}

func unreadable(err error) *diag.Diagnostic {
	if errors.Is(err, fs.ErrNotExist) {
		return &diag.Diagnostic{Code: diag.Read, Message: "The file does not exist.", Hint: "Restore it, or correct its name in the project file."}
	}
	var onPath *fs.PathError
	if errors.As(err, &onPath) {
		err = onPath.Err
	}
	return &diag.Diagnostic{Code: diag.Read, Message: "The file cannot be read: " + err.Error() + ".", Hint: "See that it is a file which you may read."}
}

func (l *library) book(file string, options ingest.Options) (*ingest.Book, error) {
	if strings.HasPrefix(strings.ToLower(path.Ext(file)), ".xls") {
		options = ingest.Options{}
	}
	absolute := l.spec.Abs(file)
	return once(&l.mu, l.books, bookID{absolute, options}, func() (*ingest.Book, error) {
		// Open can refuse an oversized file without reading it.
		if _, onDisk := l.files.(Disk); onDisk {
			return ingest.Open(absolute, options)
		}
		data, err := l.files.ReadFile(absolute)
		if err != nil {
			return nil, err
		}
		return ingest.Parse(file, data, options)
	})
}

func (l *library) folder(dir string) ([]fs.DirEntry, error) {
	absolute := l.spec.Abs(dir)
	return once(&l.mu, l.folders, absolute, func() ([]fs.DirEntry, error) { return l.files.ReadDir(absolute) })
}

// once computes a cache's entry the first time that it is asked for, outside the lock.
func once[K comparable, V any](mu *sync.Mutex, cache map[K]func() (V, error), key K, compute func() (V, error)) (V, error) {
	mu.Lock()
	if cache[key] == nil {
		cache[key] = sync.OnceValues(compute)
	}
	get := cache[key]
	mu.Unlock()
	return get()
}

// touched lists the files that were opened or looked for, and the folders that were listed.
func (l *library) touched() (files, folders []string) {
	l.mu.Lock()
	defer l.mu.Unlock()
	for id := range l.books {
		files = append(files, id.path)
	}
	slices.Sort(files)
	return slices.Compact(files), slices.Sorted(maps.Keys(l.folders))
}

// Abs returns the absolute form of a path that the project file gives.
func (s *Spec) Abs(file string) string {
	if file = filepath.FromSlash(file); filepath.IsAbs(file) {
		return filepath.Clean(file)
	}
	return filepath.Join(s.Dir, file)
}

// similarFile returns the neighbour that a missing file may have been renamed to.
func (l *library) similarFile(file string) (string, bool) {
	entries, _ := l.files.ReadDir(l.spec.Abs(path.Dir(file)))
	base := path.Base(file)
	for _, entry := range entries {
		if entry.Name() == base {
			return "", false
		}
	}
	stem := func(name string) string { return strings.TrimSuffix(name, path.Ext(name)) }
	for _, entry := range entries {
		name := entry.Name()
		if ingest.IsSheetFile(name) && len(stem(base)) > 3 && words.Distance(stem(name), stem(base)) <= 1 || strings.EqualFold(name, base) {
			return name, true
		}
	}
	return "", false
}
