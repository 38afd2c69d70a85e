package annotate

import (
	"bytes"
	"crypto/sha256"
	"encoding/binary"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/rulesheet/rulesheet/internal/base/glob"
	"github.com/rulesheet/rulesheet/internal/base/message"
	"github.com/rulesheet/rulesheet/internal/base/realpath"
	"github.com/rulesheet/rulesheet/internal/command/internal/samefile"
	"github.com/rulesheet/rulesheet/schema/project"
)

// copyMark is in the name of every copy.
const copyMark = ".problems"

// folder is where the copies go.
type folder struct {
	dir string
	// written holds this run's names, in lower case.
	written map[string]bool
	summary string
}

// pathFor names a file's copy: "items.problems.xlsx", with a number if that would replace something of value.
func (f *folder) pathFor(p *project.Project, file string) (string, error) {
	stem := strings.TrimSuffix(path.Base(file), path.Ext(file))
	extension := ".xlsx"
	if strings.EqualFold(path.Ext(file), ".xlsm") {
		extension = ".xlsm"
	}
	for n, number := 1, ""; ; n, number = n+1, fmt.Sprint("-", n+1) {
		name := stem + copyMark + number + extension
		candidate := filepath.Join(f.dir, name)
		absolute, _ := realpath.Abs(candidate)
		for _, source := range p.Spec.Sources() {
			if glob.IsPattern(source.Path) && p.Spec.Reaches(source, absolute) {
				return "", message.Error("{file} would be read as a sheet, by the source {source}. Choose another folder",
					filepath.ToSlash(candidate), source.Path)
			}
		}
		_, err := os.Lstat(candidate)
		isFree := errors.Is(err, fs.ErrNotExist)
		if err != nil && !isFree {
			return "", err
		}
		if !f.written[strings.ToLower(name)] && (isFree || originOf(p, candidate) == file) {
			f.written[strings.ToLower(name)] = true
			return candidate, nil
		}
	}
}

// outdated lists the untouched copies of a project's files that this run has not written again.
func (f *folder) outdated(p *project.Project) (paths []string) {
	entries, _ := os.ReadDir(f.dir) // with nothing to mark, there may be no folder
	for _, entry := range entries {
		candidate := filepath.Join(f.dir, entry.Name())
		if !strings.Contains(entry.Name(), copyMark) || f.written[strings.ToLower(entry.Name())] {
			continue
		}
		if origin := originOf(p, candidate); origin != "" && slices.Contains(p.Files, p.Spec.Abs(origin)) {
			paths = append(paths, candidate)
		}
	}
	return paths
}

const stampStart = "rulesheet copy "

// stamped gives a workbook a zip comment with its digest and its origin. Any program that saves it again drops that.
func stamped(workbook []byte, origin string) []byte {
	body := slices.Clip(workbook[:len(workbook)-2])
	comment := fmt.Sprintf("%s%x %s", stampStart, sha256.Sum256(body), origin)
	return append(binary.LittleEndian.AppendUint16(body, uint16(len(comment))), comment...)
}

// originOf returns the file that an untouched copy was made from, and "" for anything else.
func originOf(p *project.Project, candidate string) string {
	if info, err := os.Lstat(candidate); err != nil || !info.Mode().IsRegular() || samefile.IsInput(p, candidate) {
		return ""
	}
	data, _ := os.ReadFile(candidate) // what cannot be read has no stamp
	at := bytes.LastIndex(data, []byte(stampStart))
	if at < 2 {
		return ""
	}
	origin, isIntact := strings.CutPrefix(string(data[at:]), fmt.Sprintf("%s%x ", stampStart, sha256.Sum256(data[:at-2])))
	if !isIntact {
		return ""
	}
	return origin
}
