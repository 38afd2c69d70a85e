package watch

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/fsnotify/fsnotify"

	"github.com/rulesheet/rulesheet/ingest"
	"github.com/rulesheet/rulesheet/internal/base/atomicfile"
	"github.com/rulesheet/rulesheet/internal/base/lists"
)

// reads is a schema.Files on the disk. It watches each path, and notes its state, before reading it.
type reads struct {
	// notifier may be nil.
	notifier *fsnotify.Watcher

	mu       sync.Mutex
	files    map[string]stamp
	listings map[string][]string
	// folders holds those that are watched.
	folders map[string]bool
}

// stamp is the state of a file.
type stamp struct {
	// info is nil if the file is not there.
	info fs.FileInfo
	// refused says that it could not be read, as on Windows while it is being saved.
	refused bool
}

// ReadFile returns a file's bytes.
func (r *reads) ReadFile(path string) ([]byte, error) {
	r.watch(filepath.Dir(path))
	info, _ := os.Stat(path) // a missing file is watched for too
	data, err := os.ReadFile(path)
	r.mu.Lock()
	defer r.mu.Unlock()
	if _, known := r.files[path]; !known {
		r.files[path] = stamp{info, err != nil && info != nil && !info.IsDir()}
	}
	return data, err
}

// ReadDir lists a folder in name order.
func (r *reads) ReadDir(path string) ([]fs.DirEntry, error) {
	r.watch(path)
	entries, err := os.ReadDir(path)
	r.mu.Lock()
	defer r.mu.Unlock()
	if _, known := r.listings[path]; !known {
		r.listings[path] = permanentNames(entries)
	}
	return entries, err
}

// watch asks for the events of a folder, or of the nearest one above it that exists.
func (r *reads) watch(folder string) {
	r.mu.Lock()
	defer r.mu.Unlock()
	for r.notifier != nil && !r.folders[folder] {
		r.folders[folder] = true
		if info, err := os.Stat(folder); err == nil && !info.IsDir() || !errors.Is(r.notifier.Add(folder), fs.ErrNotExist) {
			return
		}
		folder = filepath.Dir(folder)
	}
}

// isTemporary reports whether a name is that of a lock file, or a temporary one.
func isTemporary(name string) bool {
	return ingest.IsLockFile(name) || atomicfile.IsTemp(name) || strings.HasPrefix(name, ".") ||
		strings.HasSuffix(strings.ToLower(name), ".tmp")
}

func permanentNames(entries []fs.DirEntry) []string {
	return slices.DeleteFunc(lists.Map(entries, fs.DirEntry.Name), isTemporary)
}

// classify reports whether an event may have changed something that was read, and whether it wrote to such a file.
// The latter catches a save that keeps a file's size, within one tick of a coarse clock.
func (r *reads) classify(event fsnotify.Event) (concerns, wrote bool) {
	r.mu.Lock()
	defer r.mu.Unlock()
	_, isRead := r.files[event.Name]
	_, isListed := r.listings[filepath.Dir(event.Name)]
	concerns = isRead || r.folders[event.Name] || isListed && !event.Has(fsnotify.Write) && !isTemporary(filepath.Base(event.Name))
	return concerns, isRead && event.Has(fsnotify.Write|fsnotify.Create)
}

// compare reports whether anything has changed since it was read, and whether a file has gone, been emptied or been locked.
func (r *reads) compare() (changed, vanished bool) {
	r.mu.Lock()
	defer r.mu.Unlock()
	for path, old := range r.files {
		info, _ := os.Stat(path)
		if info == nil || old.info == nil {
			changed = changed || (info == nil) != (old.info == nil)
			vanished = vanished || old.info != nil
			continue
		}
		differs := info.Size() != old.info.Size() || !info.ModTime().Equal(old.info.ModTime())
		vanished = vanished || info.Size() == 0 && old.info.Size() > 0 || differs && !isReadable(path)
		changed = changed || differs || old.refused && isReadable(path)
	}
	for path, old := range r.listings {
		entries, _ := os.ReadDir(path)
		changed = changed || !slices.Equal(permanentNames(entries), old)
	}
	return changed, vanished
}

func isReadable(path string) bool {
	file, err := os.Open(path)
	if err != nil {
		return false
	}
	defer func() { _ = file.Close() }()
	_, err = file.Read(make([]byte, 1))
	return err == nil || errors.Is(err, io.EOF)
}
