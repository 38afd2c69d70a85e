package diff

import (
	"os"
	"strings"

	"github.com/rulesheet/rulesheet/internal/base/gitrepo"
)

// formerFile finds where a revision has the project file that is now at path: it is the YAML file, gone since, that
// shares the most lines with it, and over half. Git's own search for renames would miss a move that is not yet staged.
func formerFile(revision *gitrepo.Revision, path string) (former string) {
	now, _ := os.ReadFile(path) // with no lines, nothing matches
	lines := distinctLines(now)
	best := 0.5
	for _, file := range revision.Files(".yaml", ".yml") {
		if _, err := os.Lstat(file); err == nil {
			continue
		}
		then, _ := revision.ReadFile(file)
		others := distinctLines(then)
		shared := 0
		for line := range others {
			if lines[line] {
				shared++
			}
		}
		// A project may have grown since, so the smaller file is the measure.
		if likeness := float64(shared) / float64(max(min(len(lines), len(others)), 1)); likeness > best {
			former, best = file, likeness
		}
	}
	return former
}

// distinctLines leaves out what every project file has.
func distinctLines(text []byte) map[string]bool {
	lines := map[string]bool{}
	for line := range strings.Lines(string(text)) {
		lines[strings.TrimSpace(line)] = true
	}
	for _, common := range []string{"", "version: 1", "tables:", "columns:", "key: id", "id: int"} {
		delete(lines, common)
	}
	return lines
}
