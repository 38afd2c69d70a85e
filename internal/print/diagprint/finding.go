package diagprint

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/rulesheet/rulesheet/internal/base/baseline"
	"github.com/rulesheet/rulesheet/internal/base/gitrepo"
	"github.com/rulesheet/rulesheet/internal/base/message"
	"github.com/rulesheet/rulesheet/internal/base/realpath"
	"github.com/rulesheet/rulesheet/internal/base/termtext"
	"github.com/rulesheet/rulesheet/schema/diag"
)

// finding is a diagnostic as CI services want it: with files relative to the
// repository's root, and with an identity that lasts from commit to commit.
type finding struct {
	diag.Diagnostic
	fingerprint string
}

func (r *Report) findings() (list []finding) {
	for _, part := range r.Parts {
		list = append(list, part.findings()...)
	}
	return list
}

func (p *Part) findings() []finding {
	rooted := p.rooter()
	list := make([]finding, len(p.Diagnostics))
	seen := map[string]int{}
	for i, d := range p.Diagnostics {
		f := baseline.FaultOf(&d)
		// A mistake in the project file has no subject or value to be known by.
		if d.Code == diag.Project {
			f.Value = d.MessageID
		}
		fault := []string{string(f.Code), f.Table, f.Column, f.Subject, f.Value, f.File}
		identity := fmt.Sprintf("%q %q %q", rooted(p.File), d.Edition, fault)
		// Services show one finding of those that share a fingerprint.
		seen[identity]++
		digest := sha256.Sum256(fmt.Append(nil, identity, seen[identity]))
		d.File = rooted(cmp.Or(d.File, p.File))
		d.Related = slices.Clone(d.Related)
		for j := range d.Related {
			d.Related[j].File = rooted(cmp.Or(d.Related[j].File, p.File))
		}
		list[i] = finding{d, hex.EncodeToString(digest[:16])}
	}
	return list
}

// rooter returns the function that makes a part's file relative to the repository's root.
func (p *Part) rooter() func(file string) string {
	root, _ := gitrepo.Root(realpath.Of(p.Dir))
	known := map[string]string{}
	return func(file string) string {
		if name, ok := known[file]; ok {
			return name
		}
		path := filepath.FromSlash(file)
		if !filepath.IsAbs(path) {
			path = filepath.Join(p.Dir, path)
		}
		// A service knows a file only by its real name.
		if target := realpath.Target(path); gitrepo.Within(root, target) {
			path = target
		}
		if relative, err := filepath.Rel(root, path); err == nil {
			path = relative
		}
		known[file] = filepath.ToSlash(path)
		return known[file]
	}
}

// label names a part's project, if the report has several parts to tell apart.
func (r *Report) label(p *Part) string {
	if len(r.Parts) < 2 || p.File == "" {
		return ""
	}
	return p.rooter()(p.File)
}

// line is where a service marks a place. A workbook has no lines, so it is marked at its top.
func line(p diag.Place) int { return max(p.Line, 1) }

// sentence says the whole of a finding on one line, since a service shows only its file and line.
func (f *finding) sentence(where ...message.Text) string {
	if f.Edition != "" {
		where = append(where, message.New("edition {edition}", f.Edition))
	}
	if f.Sheet != "" {
		where = append(where, message.New("sheet {sheet}", f.Sheet))
	}
	if f.Row > 0 {
		where = append(where, message.Verbatim(f.From(f.Place)))
	}
	text := message.String("{?{where:commas}: }{problem}{? {hint}}", where, f.Message, f.Hint)
	return termtext.Safe(strings.ReplaceAll(text, "\n", " "))
}
