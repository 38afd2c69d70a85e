package output

import (
	"cmp"
	"go/token"
	"path/filepath"

	"github.com/rulesheet/rulesheet/codegen"
	"github.com/rulesheet/rulesheet/internal/base/lists"
	"github.com/rulesheet/rulesheet/internal/base/message"
	"github.com/rulesheet/rulesheet/internal/base/realpath"
	"github.com/rulesheet/rulesheet/schema"
)

// GenOptions says what one run of gen does.
type GenOptions struct {
	// Target is empty for the whole project.
	Target string
	// Out replaces the folder that the project file gives. It is relative to the working folder.
	Out string
	// Check writes nothing.
	Check bool
}

// Gen writes the Go packages of a build that has no errors, and returns how
// each differed. It writes none of them unless all of them can be generated.
func Gen(b *schema.Build, opts GenOptions) ([]Changes, error) {
	packages, err := selectPackages(b, opts)
	if err != nil {
		return nil, err
	}
	var folders []*folder
	for _, p := range packages {
		f, err := p.generate(b)
		if err != nil {
			return nil, err
		}
		folders = append(folders, f)
	}
	changes := lists.Map(folders, func(f *folder) Changes { return f.Changes })
	if opts.Check {
		return changes, nil
	}
	for _, f := range folders {
		if err := f.write(); err != nil {
			return nil, err
		}
	}
	return changes, nil
}

// goPackage is one package to generate.
type goPackage struct {
	target *schema.Target
	schema.GoSettings
	// dir is absolute.
	dir string
	// borrowed says that the settings were written for another package.
	borrowed bool
}

// declaredPackages lists the packages to which the project file gives a folder.
func declaredPackages(spec *schema.Spec) []goPackage {
	targets := append([]*schema.Target{nil}, spec.Targets...)
	packages := lists.Map(targets, func(target *schema.Target) goPackage { return packageFor(spec, target) })
	return lists.Filter(packages, func(p goPackage) bool { return p.dir != "" })
}

func packageFor(spec *schema.Spec, target *schema.Target) goPackage {
	p := goPackage{target: target, GoSettings: spec.Go}
	p.borrowed = target != nil && target.Go == nil
	if target != nil && target.Go != nil {
		p.GoSettings = *target.Go
	}
	if p.Out != "" && !p.borrowed {
		p.dir = spec.Abs(p.Out)
	}
	return p
}

func selectPackages(b *schema.Build, opts GenOptions) ([]goPackage, error) {
	target, err := FindTarget(b.Spec, opts.Target)
	if err != nil {
		return nil, err
	}
	declared, p := declaredPackages(b.Spec), packageFor(b.Spec, target)
	switch {
	case opts.Out != "":
		p.dir, err = realpath.Abs(opts.Out)
		if err != nil {
			return nil, err
		}
		p.borrowed = p.borrowed || b.Edition != nil
	case b.Edition != nil:
		return nil, message.Error("the edition {edition:quoted} has no folder of its own. Give it one with --out DIR", b.Edition.Name)
	case target == nil && len(declared) > 0:
		return declared, refuseSharing(declared, declared, nil)
	case target == nil:
		return nil, message.Error("{file} does not say where the package goes. Add `go: {{package: gamedata, out: gamedata}}` to it, or pass --out DIR",
			b.Spec.File)
	case p.dir == "":
		return nil, message.Error("the target {target:quoted} has no folder of its own. Pass --out DIR, or give it `go: {{out: DIR}}` under `targets`",
			target.Name)
	}
	return []goPackage{p}, refuseSharing([]goPackage{p}, declared, b.Edition)
}

// refuseSharing keeps each package out of the folders that are declared for others.
func refuseSharing(wanted, declared []goPackage, edition *schema.Edition) error {
	for _, p := range wanted {
		for _, other := range declared {
			shared := samePath(p.dir, other.dir) ||
				other.Standalone && samePath(p.dir, filepath.Join(other.dir, codegen.LibraryFolder)) ||
				samePath(filepath.Join(p.dir, codegen.LibraryFolder), other.dir)
			if !shared || p.target == other.target && edition == nil {
				continue
			}
			who := p.owner()
			if edition != nil {
				who = message.New("the edition {edition:quoted}", edition.Name)
			}
			return message.Error("{build} would overwrite the package of {other}, in {folder}. Give it another folder",
				who, other.owner(), shown(other.dir))
		}
	}
	return nil
}

func (p goPackage) owner() message.Text {
	if p.target == nil {
		return message.New("the whole project")
	}
	return message.New("the target {target:quoted}", p.target.Name)
}

func (p goPackage) generate(b *schema.Build) (_ *folder, err error) {
	opts := codegen.GoOptions{Package: cmp.Or(p.Package, packageName(p.dir))}
	if p.Standalone && p.Import != "" && !p.borrowed {
		opts.Standalone = p.Import
	} else if p.Standalone {
		opts.Standalone, err = modulePath(p.dir, p.Import)
		if err != nil {
			return nil, err
		}
	}
	files, err := codegen.Go(b.ForTarget(p.target), opts)
	if err != nil {
		return nil, err
	}
	return compareFolder(p.dir, files, "*.go", codegen.EmbeddedName, codegen.LibraryFolder+"/*.go")
}

// packageName is the folder's name, if a package can be imported under it.
func packageName(dir string) string {
	if name := filepath.Base(dir); token.IsIdentifier(name) && name != "_" && name != "main" && name != "init" {
		return name
	}
	return "gamedata"
}

// FindTarget returns nil for no name.
func FindTarget(spec *schema.Spec, name string) (*schema.Target, error) {
	target := spec.Target(name)
	if target != nil || name == "" {
		return target, nil
	}
	names := lists.Map(spec.Targets, func(target *schema.Target) string { return target.Name })
	if len(names) == 0 {
		return nil, message.Error("there is no target {target:quoted}: {file} has no `targets`", name, spec.File)
	}
	return nil, message.Error("there is no target {target:quoted}.{? {suggestion}} {file} has {targets:and}",
		name, message.DidYouMean(name, names), spec.File, names)
}
