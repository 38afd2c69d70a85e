package gitrepo

import (
	"bytes"
	"path/filepath"
	"slices"

	"github.com/rulesheet/rulesheet/internal/base/realpath"
)

// IsPointer reports whether data is what git LFS stores in a file's place.
func IsPointer(data []byte) bool { return bytes.HasPrefix(data, []byte("version https://git-lfs.")) }

// IsRecoded reports whether git stores a file as UTF-8, and checks it out in another encoding.
func IsRecoded(path string) bool {
	root, name := locate(path)
	out, err := git(root, "check-attr", "-z", "working-tree-encoding", "--", name)
	fields := slices.Collect(records(out))
	return err == nil && len(fields) == 3 && fields[2] != "unspecified" && fields[2] != "unset"
}

// Smudge returns what a checkout would write at a path, for a blob that git holds.
func Smudge(path string, blob []byte) ([]byte, error) {
	root, name := locate(path)
	id, err := pipe(root, blob, "hash-object", "--stdin", "--no-filters")
	if err != nil {
		return nil, err
	}
	return git(root, "cat-file", "--filters", "--path="+name, string(bytes.TrimSpace(id)))
}

// Clean stores a file as git would if it were at a path, and returns its blob.
func Clean(path string, file []byte) ([]byte, error) {
	root, name := locate(path)
	id, err := pipe(root, file, "hash-object", "--stdin", "-w", "--path="+name)
	if err != nil {
		return nil, err
	}
	return git(root, "cat-file", "blob", string(bytes.TrimSpace(id)))
}

// locate returns a file's repository, and its name there.
func locate(path string) (root, name string) {
	absolute, _ := realpath.Abs(path) // without a working folder, git fails too
	root, _ = Root(filepath.Dir(absolute))
	relative, _ := filepath.Rel(root, absolute)
	return root, filepath.ToSlash(relative)
}
