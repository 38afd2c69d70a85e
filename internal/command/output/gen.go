package output

import (
	"cmp"
	"go/token"
	"path"
	"path/filepath"

	"github.com/rulesheet/rulesheet/codegen"
	"github.com/rulesheet/rulesheet/internal/base/lists"
	"github.com/rulesheet/rulesheet/internal/base/message"
	"github.com/rulesheet/rulesheet/schema"
)

// GenOptions says what one run of gen does.
type GenOptions struct {
	// Target is empty for the whole project.
	Target string
	// Language is empty for all that the project file has.
	Language string
	// Out replaces the folder that the project file gives. It is relative to the working folder.
	Out string
	// Check writes nothing.
	Check bool
}

// Gen writes the code of a build that has no errors, and returns how
// each differed. It writes none of them unless all of them can be generated.
func Gen(b *schema.Build, opts GenOptions) ([]Changes, error) {
	wanted, err := selectOutputs(b, opts)
	if err != nil {
		return nil, err
	}
	var folders []*folder
	for _, o := range wanted {
		f, err := o.generate(b)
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

func (o output) generate(b *schema.Build) (*folder, error) {
	if o.Language == golang {
		return o.generateGo(b)
	}
	files, err := codegen.Folder(b.ForTarget(o.Target), o.Output)
	if err != nil {
		return nil, err
	}
	// Left-over files are looked for among those like the ones that are written.
	marked := lists.Filter(files, func(file codegen.File) bool { return hasMark(file.Data) })
	patterns := lists.Map(marked, func(file codegen.File) string { return path.Join(path.Dir(file.Name), "*"+path.Ext(file.Name)) })
	return compareFolder(o.dir, files, lists.Distinct(patterns)...)
}

func (o output) generateGo(b *schema.Build) (_ *folder, err error) {
	opts := codegen.GoOptions{Package: cmp.Or(o.goSettings.Package, packageName(o.dir))}
	if given := o.goSettings; given.Standalone && given.Import != "" && !o.borrowed {
		opts.Standalone = given.Import
	} else if given.Standalone {
		opts.Standalone, err = modulePath(o.dir, given.Import)
		if err != nil {
			return nil, err
		}
	}
	files, err := codegen.Go(b.ForTarget(o.Target), opts)
	if err != nil {
		return nil, err
	}
	return compareFolder(o.dir, files, "*.go", codegen.EmbeddedName, codegen.LibraryFolder+"/*.go")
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
