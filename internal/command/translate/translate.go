// Package translate keeps a project's PO files in step with its sheets.
package translate

import (
	"bytes"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/rulesheet/rulesheet/internal/base/atomicfile"
	"github.com/rulesheet/rulesheet/internal/base/lists"
	"github.com/rulesheet/rulesheet/internal/base/message"
	"github.com/rulesheet/rulesheet/internal/texts"
	"github.com/rulesheet/rulesheet/schema"
	"github.com/rulesheet/rulesheet/schema/diag"
	"github.com/rulesheet/rulesheet/schema/project"
)

// Blockers returns the errors that keep the files from being written: those of the
// sheets, and a file that cannot be read. What is wrong with a translation is mended afterwards.
func Blockers(p *project.Project) []diag.Diagnostic {
	return lists.Filter(p.Blockers(), func(d diag.Diagnostic) bool {
		isTranslation := d.Code == diag.TextMissing || d.Code == diag.TextPlaceholder || slices.Contains(p.Spec.Includes, d.File)
		return d.Essential || !isTranslation
	})
}

// Result is what became of one language's file.
type Result struct {
	texts.Update
	// Stale says that the file had to change.
	Stale bool
}

// Write updates the files of a project that has `languages`, was loaded with all its editions, and has no Blockers.
// It changes none until all can be written, and none at all if it is only to check.
func Write(p *project.Project, check bool) (results []Result, err error) {
	builds := []*schema.Build{p.Build}
	for _, edition := range p.Spec.Editions {
		builds = append(builds, p.Edition(edition.Name))
	}
	var due []*atomicfile.Pending
	for _, u := range texts.Updates(builds, strings.TrimSuffix(p.Spec.File, filepath.Ext(p.Spec.File))) {
		path := p.Spec.Abs(u.File)
		old, _ := os.ReadFile(path) // one that cannot be read is a blocker
		results = append(results, Result{u, !bytes.Equal(old, u.Data)})
		if check || bytes.Equal(old, u.Data) {
			continue
		}
		if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
			return nil, err
		}
		atomicfile.Sweep(path)
		pending, err := atomicfile.Prepare(path, atomicfile.Bytes(u.Data))
		if err != nil {
			return nil, err
		}
		defer pending.Discard()
		due = append(due, pending)
	}
	for _, pending := range due {
		if err := pending.Commit(); err != nil {
			return nil, err
		}
	}
	return results, nil
}

// Summary says what was done to the file, or what is due, and how far its language has come.
func (r *Result) Summary(check bool) message.Text {
	done := message.New("{file} is up to date.", r.File)
	if r.Stale && check {
		done = message.New("{file} does not match the sheets.", r.File)
	} else if r.Stale {
		done = message.New("Wrote {file}.", r.File)
	}
	return message.Join(done, message.New("Translated: {done:grouped} of {all:grouped}{?, and {fuzzy:grouped} to review}.",
		r.In[texts.Done], r.Texts, r.In[texts.Fuzzy]))
}
