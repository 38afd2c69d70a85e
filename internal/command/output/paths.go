package output

import (
	"errors"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"syscall"

	"golang.org/x/mod/modfile"
	"golang.org/x/mod/module"

	"github.com/rulesheet/rulesheet/internal/base/message"
	"github.com/rulesheet/rulesheet/internal/base/realpath"
)

// modulePath returns a folder's import path, by the nearest go.mod. With none it returns the fallback, if that is given.
func modulePath(dir, fallback string) (string, error) {
	inside := ""
	for root := dir; ; root = filepath.Dir(root) {
		file := filepath.Join(root, "go.mod")
		data, err := os.ReadFile(file)
		switch {
		case err == nil:
			name := modfile.ModulePath(data)
			if name == "" {
				return "", message.Error("{file} has no module line, so the package's import path is unknown. Add one, or set `go.import`",
					file)
			}
			if err := module.CheckImportPath(path.Join(name, inside)); err != nil {
				return "", message.Error("a package in {folder} could not be imported: {cause}. Choose another folder", shown(dir), err)
			}
			return path.Join(name, inside), nil
		case !errors.Is(err, fs.ErrNotExist) && !errors.Is(err, syscall.ENOTDIR):
			return "", err
		case root == filepath.Dir(root) && fallback != "":
			return fallback, nil
		case root == filepath.Dir(root):
			return "", message.Error(
				"the standalone package in {folder} needs its import path, but there is no go.mod in or above that folder. Run `go mod init NAME` in your game's folder, or set `go.import`",
				shown(dir))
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

// within reports whether an absolute path is a folder, or lies inside it.
func within(name, dir string) bool {
	name = realpath.Of(name)
	return samePath(name, dir) || name != filepath.Dir(name) && within(filepath.Dir(name), dir)
}
