package output

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"syscall"

	"golang.org/x/mod/modfile"
	"golang.org/x/mod/module"
)

var errNoModule = errors.New("there is no go.mod in or above that folder. Run `go mod init NAME` in your game's folder, or set `go.import`")

// modulePath returns a folder's import path, by the nearest go.mod.
func modulePath(dir string) (string, error) {
	inside := ""
	for root := dir; ; root = filepath.Dir(root) {
		file := filepath.Join(root, "go.mod")
		data, err := os.ReadFile(file)
		switch {
		case err == nil:
			name := modfile.ModulePath(data)
			if name == "" {
				return "", fmt.Errorf("%s has no module line, so the package's import path is unknown. Add one, or set `go.import`", file)
			}
			if err := module.CheckImportPath(path.Join(name, inside)); err != nil {
				return "", fmt.Errorf("a package in %s could not be imported: %w. Choose another folder", shown(dir), err)
			}
			return path.Join(name, inside), nil
		case !errors.Is(err, fs.ErrNotExist) && !errors.Is(err, syscall.ENOTDIR):
			return "", err
		case root == filepath.Dir(root):
			return "", fmt.Errorf("the standalone package in %s needs its import path, but %w", shown(dir), errNoModule)
		}
		inside = path.Join(filepath.Base(root), inside)
	}
}

// samePath reports whether two absolute paths name one file or folder, which need not exist.
func samePath(a, b string) bool {
	infoA, errA := os.Stat(a)
	infoB, errB := os.Stat(b)
	if errA == nil || errB == nil {
		return errA == nil && errB == nil && os.SameFile(infoA, infoB)
	}
	return a == b || filepath.Base(a) == filepath.Base(b) && a != filepath.Dir(a) && samePath(filepath.Dir(a), filepath.Dir(b))
}
