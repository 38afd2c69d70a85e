package project

import (
	"errors"
	"io/fs"
	"slices"

	"github.com/rulesheet/rulesheet/internal/base/baseline"
	"github.com/rulesheet/rulesheet/internal/base/lists"
	"github.com/rulesheet/rulesheet/internal/base/message"
	"github.com/rulesheet/rulesheet/internal/base/realpath"
	"github.com/rulesheet/rulesheet/internal/texts"
	"github.com/rulesheet/rulesheet/schema"
	"github.com/rulesheet/rulesheet/schema/check"
	"github.com/rulesheet/rulesheet/schema/diag"
	"github.com/rulesheet/rulesheet/schema/projectfile"
)

// Options says what to load. The zero value is the plain build, from the disk.
type Options struct {
	// Edition names the edition to build and check.
	Edition string
	// AllEditions, with no Edition, checks every edition besides the plain build.
	AllEditions bool
	// Language names one of the project's `languages`, to have Build's texts in it.
	Language string
	// Baseline is the path of a baseline to apply in place of the project's own.
	Baseline string
	// Unmasked applies no baseline, and lets no error hide another. A baseline is written from such a run.
	Unmasked bool
	// Files replaces the disk.
	Files schema.Files
	// Progress is told of each step as it is done.
	Progress func(done, total int, what string)
}

// Load reads and checks the project that [Find] finds for a path. Faults in the
// sheets are the project's Diagnostics. A bad project file is an [*Error].
func Load(path string, opts Options) (*Project, error) {
	if opts.Files == nil {
		opts.Files = schema.Disk{}
	}
	file, err := find(path, opts.Files)
	if err != nil {
		return nil, err
	}
	spec, mistakes := projectfile.Load(file, opts.Files)
	if len(mistakes) > 0 {
		return nil, &Error{Diagnostics: mistakes, Files: []string{file}}
	}
	editions, err := chosenEditions(spec, opts)
	if err != nil {
		return nil, err
	}
	if err := texts.CheckLanguage(spec, opts.Language); err != nil {
		return nil, err
	}
	p := &Project{Spec: spec, Files: []string{file}}
	known, err := p.readBaseline(opts)
	if err != nil {
		return nil, err
	}
	done := 0
	step := func(what string) {
		done++
		if opts.Progress != nil {
			opts.Progress(done, len(spec.Tables)+len(editions), what)
		}
	}
	p.data = schema.Read(spec, opts.Files, func(table *schema.Table) { step(message.String("Reading {table}", table.Name)) })
	var found []diag.Diagnostic
	p.catalogues, found = texts.Read(spec, opts.Files)
	found = append(found, p.checkBuilds(editions, func(d *diag.Diagnostic) bool { return opts.Unmasked || known.Has(d) }, step)...)
	found = append(found, p.unusedTexts()...)
	diag.Sort(found)
	if len(editions) == 1 && len(spec.Editions) > 0 {
		known = known.Only(opts.Edition)
	}
	p.Build = texts.Translate(p.builds[0], opts.Language)
	p.Diagnostics, p.Excused, p.Stale = known.Apply(found)
	p.listFiles()
	return p, nil
}

// chosenEditions lists the builds to check; nil stands for the plain one.
func chosenEditions(spec *schema.Spec, opts Options) ([]*schema.Edition, error) {
	edition := spec.Edition(opts.Edition)
	switch {
	case opts.Edition == "" && opts.AllEditions:
		return append([]*schema.Edition{nil}, spec.Editions...), nil
	case opts.Edition == "" || edition != nil:
		return []*schema.Edition{edition}, nil
	case len(spec.Editions) == 0:
		return nil, message.Error("there is no edition {name:quoted}: {file} declares none", opts.Edition, spec.File)
	}
	names := lists.Map(spec.Editions, func(e *schema.Edition) string { return e.Name })
	return nil, message.Error("there is no edition {name:quoted}.{? {suggestion}} Choose {names:or}",
		opts.Edition, message.DidYouMean(opts.Edition, names), names)
}

// readBaseline returns nil where none applies.
func (p *Project) readBaseline(opts Options) (*baseline.Baseline, error) {
	name, files := opts.Baseline, schema.Files(schema.Disk{})
	path, err := realpath.Abs(name)
	if name == "" {
		name, files = p.Spec.Baseline, opts.Files
		path = p.Spec.Abs(name)
	}
	if name == "" || opts.Unmasked || err != nil {
		return nil, err
	}
	p.Files = append(p.Files, path)
	data, err := files.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, message.Error("there is no baseline at {path}; write it with `rulesheet check --write-baseline`", name)
	}
	var known *baseline.Baseline
	if err == nil {
		known, err = baseline.Parse(data)
	}
	if err != nil {
		return nil, message.Error("baseline {path}: {cause}", name, err)
	}
	return known, nil
}

func (p *Project) listFiles() {
	sheets, folders := p.data.Touched()
	p.Folders = folders
	p.Files = slices.Concat(p.Files, sheets, lists.Map(p.Spec.Includes, p.Spec.Abs))
	slices.Sort(p.Files)
	p.Files = slices.Compact(p.Files)
}

// cause tells one diagnostic from another. The same one turns up in several
// editions, in several rows that share a merged cell, and in tables that share a file.
type cause struct {
	code      diag.Code
	place     diag.Place
	messageID string
}

type excuser = func(*diag.Diagnostic) bool

// checkBuilds checks the builds in turn, and returns each diagnostic once.
// One that the plain build lacks carries the first edition that has it.
func (p *Project) checkBuilds(editions []*schema.Edition, excused excuser, step func(string)) (all []diag.Diagnostic) {
	var seen map[cause]bool
	for _, edition := range editions {
		build, faults := p.build(edition)
		if len(p.builds) > 0 {
			build.Checked = p.builds[0]
		}
		p.builds = append(p.builds, build)
		found := check.Run(build, faults, excused)
		var inPlain map[cause]bool
		if len(editions) == 1 && edition != nil && len(found) > 0 {
			inPlain = p.plainCauses(excused)
		}
		if seen == nil {
			seen, all = make(map[cause]bool, len(found)), slices.Grow(all, len(found))
		}
		for _, d := range found {
			id := cause{d.Code, d.Place, d.MessageID}
			if seen[id] {
				continue
			}
			seen[id] = true
			if edition != nil && !inPlain[id] {
				d.Edition = edition.Name
			}
			all = append(all, d)
		}
		step(message.String("Checking"))
	}
	return all
}

// plainCauses checks the plain build, so that an edition checked alone is blamed only for its own faults.
func (p *Project) plainCauses(excused excuser) map[cause]bool {
	causes := map[cause]bool{}
	build, faults := p.build(nil)
	for _, d := range check.Run(build, faults, excused) {
		causes[cause{d.Code, d.Place, d.MessageID}] = true
	}
	return causes
}

func (p *Project) build(edition *schema.Edition) (*schema.Build, []diag.Diagnostic) {
	build, faults := p.data.Build(edition)
	build.Catalogues = p.catalogues
	return build, faults
}

// unusedTexts builds the editions that were not checked only if an entry may be for one of them.
func (p *Project) unusedTexts() []diag.Diagnostic {
	found := texts.Unused(p.builds)
	if found == nil || len(p.builds) > len(p.Spec.Editions) {
		return found
	}
	builds := []*schema.Build{p.Edition("")}
	for _, edition := range p.Spec.Editions {
		builds = append(builds, p.Edition(edition.Name))
	}
	return texts.Unused(builds)
}
