package output

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/rulesheet/rulesheet/internal/base/atomicfile"
	"github.com/rulesheet/rulesheet/internal/base/message"
	"github.com/rulesheet/rulesheet/internal/command/internal/samefile"
	"github.com/rulesheet/rulesheet/schema/project"
)

// WriteOdds saves printed odds, but never over a file that the project reads, a workbook or source code.
func WriteOdds(p *project.Project, path string, data []byte) error {
	isText := slices.Contains([]string{".csv", ".txt"}, strings.ToLower(filepath.Ext(path)))
	switch {
	case samefile.IsInput(p, path):
		return message.Error("the project reads {path}, so the odds cannot go there. Choose another name", path)
	case samefile.IsSourceName(path) && !isText || strings.HasSuffix(filepath.ToSlash(path), "/"):
		return message.Error("the odds cannot go in {path}. Choose a name such as odds.html", path)
	}
	err := os.MkdirAll(filepath.Dir(path), 0o777)
	if err == nil {
		err = atomicfile.Write(path, data)
	}
	if err != nil {
		return message.Error("cannot write {path}: {cause}", path, err)
	}
	return nil
}
