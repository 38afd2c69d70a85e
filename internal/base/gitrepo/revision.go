package gitrepo

import (
	"errors"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/rulesheet/rulesheet/internal/base/message"
)

const maxLinks = 40

// Revision is the disk as it was at one commit: a [schema.Files]. A path
// outside the working tree has no history, and is read as it is now.
type Revision struct {
	root, commit string

	mu sync.Mutex
	// stores holds the repository's objects under its root, and each submodule's under its own.
	stores  map[string]*objects
	outside map[string]bool
}

// Open returns a commit of the repository whose working tree is at root. Close it after use.
func Open(root, commit string) *Revision {
	return &Revision{root: root, commit: commit, stores: map[string]*objects{}, outside: map[string]bool{}}
}

// Close ends the git processes.
func (r *Revision) Close() {
	r.mu.Lock()
	defer r.mu.Unlock()
	for _, store := range r.stores {
		store.close()
	}
	clear(r.stores)
}

// Outside lists the files that were read from the disk, in name order.
func (r *Revision) Outside() []string {
	r.mu.Lock()
	defer r.mu.Unlock()
	return slices.Sorted(maps.Keys(r.outside))
}

// Has reports whether the commit may have something at the path. It is false only if it surely has not.
func (r *Revision) Has(path string) bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	_, err := r.find(path, maxLinks)
	return !errors.Is(err, fs.ErrNotExist)
}

// Files lists the commit's files that have one of the extensions, by their absolute paths. It enters no submodule.
func (r *Revision) Files(extensions ...string) (files []string) {
	out, _ := git(r.root, "ls-tree", "-r", "-z", "--name-only", "--full-tree", r.commit) // what cannot be listed has none
	for name := range records(out) {
		if slices.Contains(extensions, filepath.Ext(name)) {
			files = append(files, filepath.Join(r.root, filepath.FromSlash(name)))
		}
	}
	return files
}

// ReadFile returns a file's bytes.
func (r *Revision) ReadFile(path string) ([]byte, error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	var data []byte
	found, err := r.find(path, maxLinks)
	switch {
	case err != nil:
	case found.store == nil:
		r.outside[found.path] = true
		return os.ReadFile(found.path)
	case found.IsDir():
		err = message.Error("is a folder")
	default:
		data, err = found.store.read(found.id)
		if err == nil {
			return found.checkOut(data), nil
		}
	}
	return nil, &fs.PathError{Op: "open", Path: path, Err: err}
}

// ReadDir lists a folder in name order.
func (r *Revision) ReadDir(path string) ([]fs.DirEntry, error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	var entries []entry
	found, err := r.find(path, maxLinks)
	switch {
	case err != nil:
	case found.store == nil:
		return os.ReadDir(found.path)
	case !found.IsDir():
		err = message.Error("not a folder")
	default:
		entries, err = found.store.tree(found.id)
	}
	if err != nil {
		return nil, &fs.PathError{Op: "open", Path: path, Err: err}
	}
	list := make([]fs.DirEntry, len(entries))
	for i, entry := range entries {
		list[i] = entry
	}
	return list, nil
}

// node is where a path leads: to an entry in a repository's store, or else to the disk.
type node struct {
	entry
	store *objects
	path  string
	// commit is the store's, and recoded says that a .gitattributes on the way has git change some file's encoding.
	commit  string
	recoded bool
}

// find follows a path through folders, symbolic links and submodules.
func (r *Revision) find(path string, links int) (node, error) {
	if !Within(r.root, path) {
		return node{path: path}, nil
	}
	relative, _ := filepath.Rel(r.root, path)
	names := strings.Split(relative, string(filepath.Separator))
	at, err := r.enter(r.root, r.commit)
	for ; err == nil && len(names) > 0 && names[0] != "."; names = names[1:] {
		at, err = r.child(at, names[0])
		if err != nil || at.mode != modeLink {
			continue
		}
		if links == 0 {
			return at, message.Error("too many symbolic links")
		}
		link, err := at.store.read(at.id)
		if err != nil {
			return at, err
		}
		target := filepath.FromSlash(string(link))
		if !filepath.IsAbs(target) {
			target = filepath.Join(filepath.Dir(at.path), target)
		}
		return r.find(filepath.Join(target, filepath.Join(names[1:]...)), links-1)
	}
	return at, err
}

func (r *Revision) child(parent node, name string) (node, error) {
	if !parent.IsDir() {
		return parent, fs.ErrNotExist
	}
	entries, err := parent.store.tree(parent.id)
	if err != nil {
		return parent, err
	}
	i, ok := search(entries, name)
	if !ok {
		return parent, fs.ErrNotExist
	}
	path := filepath.Join(parent.path, name)
	if entries[i].mode == modeSubmodule {
		return r.enter(path, entries[i].id)
	}
	return node{entries[i], parent.store, path, parent.commit, parent.recoded || parent.store.recodes(entries)}, nil
}

// enter returns the top folder of a commit, in the repository at root.
func (r *Revision) enter(root, commit string) (node, error) {
	if r.stores[root] == nil {
		if _, err := os.Lstat(filepath.Join(root, ".git")); err != nil {
			return node{}, message.Error("the submodule {name} is not checked out; run `git submodule update --init`",
				filepath.Base(root))
		}
		store, err := openObjects(root)
		if err != nil {
			return node{}, err
		}
		r.stores[root] = store
	}
	return node{entry: entry{mode: modeFolder, id: commit}, store: r.stores[root], path: root, commit: commit}, nil
}

// checkOut gives a file as a checkout would, if git stores it as an LFS pointer or in another
// encoding. If that fails it stays as it is, and whoever reads the sheet says what it is.
func (n node) checkOut(data []byte) []byte {
	if !n.recoded && !IsPointer(data) {
		return data
	}
	relative, _ := filepath.Rel(n.store.root, n.path)
	cmd := command(n.store.root, "cat-file", "--filters", "--path="+filepath.ToSlash(relative), n.id)
	// Before 2.41, git takes the working tree's attributes instead.
	cmd.Env = append(cmd.Env, "GIT_ATTR_SOURCE="+n.commit)
	if file, err := cmd.Output(); err == nil {
		return file
	}
	return data
}
