package schema

import (
	"errors"
	"io/fs"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/rulesheet/rulesheet/ingest"
	"github.com/rulesheet/rulesheet/internal/base/glob"
	"github.com/rulesheet/rulesheet/internal/base/lists"
	"github.com/rulesheet/rulesheet/internal/base/message"
	"github.com/rulesheet/rulesheet/internal/base/parallel"
	"github.com/rulesheet/rulesheet/internal/base/problem"
	"github.com/rulesheet/rulesheet/internal/base/words"
	"github.com/rulesheet/rulesheet/schema/diag"
)

// library opens each of a project's files once, however many tables read it.
type library struct {
	spec  *Spec
	files Files
	// uses gives the sources that name each file.
	uses func() map[string][]use

	mu      sync.Mutex
	books   map[bookID]func() (*ingest.Book, error)
	folders map[string]func() ([]fs.DirEntry, error)
}

type bookID struct {
	path    string
	options ingest.Options
}

// foundSheet is a sheet, or the reason why it cannot be had, and its file relative to the project's.
type foundSheet struct {
	file string
	*ingest.Sheet
	err error
}

// sheets returns those that the sources name, each once, and the reasons why others cannot be had.
func (l *library) sheets(table *Table, sources []Source) (found []foundSheet, failures []diag.Diagnostic) {
	fail := func(file string, err error) {
		d := diagnosticOf(err)
		d.File, d.Table = file, table.Name
		d.Severity, d.Essential = diag.Error, true
		failures = append(failures, d)
	}
	seen := map[*ingest.Sheet]bool{}
	for _, source := range sources {
		files := glob.Sheets(source.Path, l.folder)
		if files == nil {
			fail(source.Path, l.badSource(source, message.New("No file matches {pattern:quoted}.", source.Path),
				message.New("Restore the files, or change the source at {@source}.")))
		}
		own := use{source, l.roleOf(table, source)}
		opened := slices.Concat(parallel.Map(files, func(file string) []foundSheet { return l.open(file, own, table.Reading) })...)
		if files != nil && len(opened) == 0 {
			fail(source.Path, l.badSource(source,
				message.New("Every sheet that matches {pattern:quoted} is read as something else: a patch, claims or a table.", source.Path),
				message.New("Restore the files, or change the source at {@source}.")))
		}
		for _, sheet := range opened {
			if sheet.err != nil {
				fail(sheet.file, sheet.err)
			} else if !seen[sheet.Sheet] {
				seen[sheet.Sheet] = true
				found = append(found, sheet)
			}
		}
	}
	return found, failures
}

func (l *library) open(file string, own use, reading Reading) []foundSheet {
	if l.yields(own, file, "") {
		return nil
	}
	source := own.Source
	book, err := l.book(file, ingest.Options{Encoding: reading.Encoding, Delimiter: reading.Delimiter})
	var names []string
	if err == nil {
		names, err = l.tabs(book, file, source)
	} else if nearest, ok := l.similarFile(file); ok {
		err = l.badSource(source, message.New("The file is not there, but {similar:quoted} is.", nearest),
			message.New("Rename that file, or change the source at {@source}."))
	}
	if err != nil {
		return []foundSheet{{file: file, err: err}}
	}
	names = lists.Filter(names, func(name string) bool { return !l.yields(own, file, name) })
	return lists.Map(names, func(name string) foundSheet {
		sheet, err := book.Sheet(name)
		return foundSheet{file, sheet, err}
	})
}

// tabs returns the names of the sheets that a source takes from a book.
func (l *library) tabs(book *ingest.Book, file string, source Source) ([]string, error) {
	names := book.Names()
	switch {
	case book.IsText() && source.Sheet != "":
		return nil, l.badSource(source,
			message.New("A text file has no tabs, but the source names the tab {tab:quoted}.", source.Sheet),
			message.New("Save it as a workbook, or change the source at {@source}."))
	case source.Sheet == "" && len(names) != 1:
		return nil, l.badSource(source,
			message.New("The workbook has {tabs:# tab|# tabs} ({tabs:and}), and the source does not say which to read.", names),
			message.New("Add the tab to its name, as in {file}#{tab}, or change the source at {@source}.",
				path.Base(file), append(slices.Clone(names), "Sheet1")[0]))
	case source.Sheet == "":
		return names, nil
	case !glob.IsPattern(source.Sheet):
		return []string{source.Sheet}, nil
	}
	matching := lists.Filter(names, func(name string) bool { return glob.MatchesTab(source.Sheet, name) })
	slices.Sort(matching)
	if len(matching) == 0 {
		return nil, l.badSource(source,
			message.New("No tab matches {pattern:quoted}; the workbook has {tabs:and}.", source.Sheet, names),
			message.New("Rename the tabs, or change the source at {@source}."))
	}
	return matching, nil
}

func (l *library) badSource(source Source, text, hint message.Text) error {
	return problem.Problem{Code: diag.Read, Message: text, Hint: hint.With("source", l.spec.Place(source.Line))}.Err()
}

// diagnosticOf says why a file or a tab could not be had.
func diagnosticOf(err error) diag.Diagnostic {
	if d, ok := errors.AsType[*diag.Diagnostic](err); ok {
		return *d
	}
	if onPath, ok := errors.AsType[*fs.PathError](err); ok {
		err = onPath.Err
	}
	p := problem.Problem{
		Code:    diag.Read,
		Message: message.New("The file cannot be read: {cause}.", err),
		Hint:    message.New("See that it is a file which you may read."),
	}
	if errors.Is(err, fs.ErrNotExist) {
		p.Message = message.New("The file does not exist.")
		p.Hint = message.New("Restore it, or correct its name in the project file.")
	}
	return p.Diagnostic()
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

// similarFile returns the neighbour that a missing file may have been renamed to.
func (l *library) similarFile(file string) (string, bool) {
	entries, _ := l.files.ReadDir(l.spec.Abs(path.Dir(file)))
	base := path.Base(file)
	names := lists.Map(entries, fs.DirEntry.Name)
	if slices.Contains(names, base) {
		return "", false
	}
	stem := func(name string) string { return strings.TrimSuffix(name, path.Ext(name)) }
	for _, name := range names {
		isNear := len(stem(base)) > 3 && words.Distance(stem(name), stem(base)) <= 1
		if isNear && ingest.IsSheetFile(name) || strings.EqualFold(name, base) {
			return name, true
		}
	}
	return "", false
}
