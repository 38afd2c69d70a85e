package output

import (
	"path/filepath"
	"slices"

	"github.com/rulesheet/rulesheet/codegen"
	"github.com/rulesheet/rulesheet/internal/base/lists"
	"github.com/rulesheet/rulesheet/internal/base/message"
	"github.com/rulesheet/rulesheet/internal/base/realpath"
	"github.com/rulesheet/rulesheet/schema"
)

const golang = "go"

// output is one folder of code to generate, in any language.
type output struct {
	schema.Output
	goSettings schema.GoSettings
	// dir is absolute, or empty if none is given.
	dir string
	// borrowed says that the settings were written for another build.
	borrowed bool
}

// ownOutputs lists the languages for which a target, or the project for nil, has settings. Go is first.
func ownOutputs(spec *schema.Spec, target *schema.Target) (own []output) {
	settings := &spec.Go
	if target != nil {
		settings = target.Go
	}
	if settings != nil && *settings != (schema.GoSettings{}) {
		own = append(own, output{Output: schema.Output{Language: golang, Target: target, Out: settings.Out}, goSettings: *settings})
	}
	for _, out := range spec.Outputs {
		if out.Target == target {
			own = append(own, output{Output: out})
		}
	}
	for i, o := range own {
		if o.Out != "" {
			own[i].dir = spec.Abs(o.Out)
		}
	}
	return own
}

// declaredOutputs lists those to which the project file gives a folder.
func declaredOutputs(spec *schema.Spec) (all []output) {
	for _, target := range append([]*schema.Target{nil}, spec.Targets...) {
		all = append(all, ownOutputs(spec, target)...)
	}
	return lists.Filter(all, func(o output) bool { return o.dir != "" })
}

// inLanguage keeps all if the language is empty.
func inLanguage(outputs []output, language string) []output {
	return lists.Filter(outputs, func(o output) bool { return language == "" || o.Language == language })
}

func selectOutputs(b *schema.Build, opts GenOptions) ([]output, error) {
	target, err := FindTarget(b.Spec, opts.Target)
	if err != nil {
		return nil, err
	}
	declared := declaredOutputs(b.Spec)
	wanted := lists.Filter(inLanguage(declared, opts.Language), func(o output) bool { return target == nil || o.Target == target })
	switch {
	case opts.Out != "":
		o, err := redirected(b, target, opts)
		if err != nil {
			return nil, err
		}
		wanted = []output{o}
	case b.Edition != nil:
		return nil, message.Error("the edition {edition:quoted} has no folder of its own. Give it one with --out DIR", b.Edition.Name)
	case len(wanted) > 0:
	case opts.Language != "":
		return nil, message.Error("{file} gives that build no folder for {language}. Add `{language}: {{out: DIR}}` to it",
			b.Spec.File, opts.Language)
	case target == nil:
		return nil, message.Error("{file} does not say where the code goes. Add `go: {{package: gamedata, out: gamedata}}` to it, or an `out` under `csharp`, `typescript` or `lua`",
			b.Spec.File)
	default:
		return nil, message.Error("the target {target:quoted} has no folder of its own. Pass --out DIR, or give it `go: {{out: DIR}}` under `targets`",
			target.Name)
	}
	return wanted, refuseSharing(wanted, declared, b.Edition)
}

// redirected returns the one output that goes to opts.Out. A target with no settings takes the project's.
func redirected(b *schema.Build, target *schema.Target, opts GenOptions) (o output, err error) {
	choices := inLanguage(ownOutputs(b.Spec, target), opts.Language)
	borrowed := target != nil && len(choices) == 0
	if borrowed {
		choices = inLanguage(ownOutputs(b.Spec, nil), opts.Language)
	}
	switch {
	case len(choices) == 0 && (opts.Language == "" || opts.Language == golang):
		o.Language = golang
	case len(choices) == 0:
		return o, message.Error("{file} gives that build no settings for {language}. Add `{language}: {{out: DIR}}` to it",
			b.Spec.File, opts.Language)
	case len(choices) > 1 && choices[0].Language != golang:
		return o, message.Error("--out takes one language, and {file} has {languages:and}. Choose one with --for",
			b.Spec.File, lists.Map(choices, func(o output) string { return o.Language }))
	default:
		o = choices[0]
	}
	o.Target, o.borrowed = target, borrowed || b.Edition != nil
	o.dir, err = realpath.Abs(opts.Out)
	return o, err
}

// refuseSharing keeps each output out of the folders that are declared for others.
func refuseSharing(wanted, declared []output, edition *schema.Edition) error {
	for _, o := range wanted {
		for _, other := range declared {
			who := o.owner()
			if edition != nil {
				who = message.New("the edition {edition:quoted}", edition.Name)
			}
			switch bothGo := o.Language == golang && other.Language == golang; {
			case o.Target == other.Target && o.Language == other.Language && edition == nil:
			case bothGo && o.overwrites(other):
				return message.Error("{build} would overwrite the package of {other}, in {folder}. Give it another folder",
					who, other.owner(), shown(other.dir))
			case !bothGo && (within(o.dir, other.dir) || within(other.dir, o.dir)):
				return message.Error("the folder for {build} overlaps the {language:code} folder of {other}, {folder}. Give it another folder",
					who, other.Language, other.owner(), shown(other.dir))
			}
		}
	}
	return nil
}

// overwrites reports whether two Go packages, or their libraries, are in one folder.
func (o output) overwrites(other output) bool {
	own := []string{o.dir, filepath.Join(o.dir, codegen.LibraryFolder)}
	return slices.ContainsFunc(own, func(dir string) bool { return samePath(dir, other.dir) }) ||
		other.goSettings.Standalone && samePath(o.dir, filepath.Join(other.dir, codegen.LibraryFolder))
}

func (o output) owner() message.Text {
	if o.Target == nil {
		return message.New("the whole project")
	}
	return message.New("the target {target:quoted}", o.Target.Name)
}
