package merge

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/rulesheet/rulesheet/internal/base/atomicfile"
	"github.com/rulesheet/rulesheet/internal/base/gitrepo"
	"github.com/rulesheet/rulesheet/internal/base/message"
)

// attributeLines leave text sheets to git's own diff, which shows them well, and whose patches can be applied.
var attributeLines = []string{
	"*.xlsx merge=rulesheet diff=rulesheet",
	"*.xlsm merge=rulesheet diff=rulesheet",
	"*.csv merge=rulesheet",
	"*.tsv merge=rulesheet",
	"*.tab merge=rulesheet",
}

// settings quote nothing, since git quotes %P itself.
var settings = [][2]string{
	{"merge.rulesheet.name", "rulesheet's merge of cells"},
	{"merge.rulesheet.driver", "rulesheet merge --path %P -- %O %A %B"},
	{"diff.rulesheet.textconv", "rulesheet cat"},
}

// Install sets up the merge driver and the diff filter in the repository of the working folder.
// It reports whether its .gitattributes has changed.
func Install() (changed bool, err error) {
	here, err := os.Getwd()
	if err != nil {
		return false, message.Error("cannot tell the working folder: {cause}", err)
	}
	root, inRepository := gitrepo.Root(here)
	if !inRepository {
		return false, message.Error("this folder is in no git repository; run `git init` first, or go to one")
	}
	file := filepath.Join(root, ".gitattributes")
	data, err := os.ReadFile(file)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return false, message.Error("cannot read the repository's attributes: {cause}", err)
	}
	for _, setting := range settings {
		if err := gitrepo.Configure(root, setting[0], setting[1]); err != nil {
			return false, err
		}
	}
	text, end := string(data), "\n"
	if strings.Contains(text, "\r\n") {
		end = "\r\n"
	}
	present := strings.Split(text, end)
	for _, line := range attributeLines {
		if slices.Contains(present, line) {
			continue
		}
		if text != "" && !strings.HasSuffix(text, "\n") {
			text += end
		}
		text, changed = text+line+end, true
	}
	if !changed {
		return false, nil
	}
	if err := atomicfile.Write(file, []byte(text)); err != nil {
		return false, message.Error("cannot write the repository's attributes: {cause}", err)
	}
	return true, nil
}
