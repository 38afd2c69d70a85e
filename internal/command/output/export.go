package output

import (
	"cmp"
	"io"
	"os"
	"path/filepath"
	"slices"

	"github.com/rulesheet/rulesheet/codegen"
	"github.com/rulesheet/rulesheet/internal/base/atomicfile"
	"github.com/rulesheet/rulesheet/internal/base/message"
	"github.com/rulesheet/rulesheet/internal/base/realpath"
	"github.com/rulesheet/rulesheet/internal/command/internal/samefile"
	"github.com/rulesheet/rulesheet/schema"
	"github.com/rulesheet/rulesheet/schema/project"
)

// The formats of an export.
const (
	JSON       = "json"
	Snapshot   = "snapshot"
	JSONSchema = "jsonschema"
)

// ExportOptions says what one run of export does.
type ExportOptions struct {
	Format, Target string
	// Out is a file; or a folder, if it is one or ends in a slash; or empty for standard output.
	Out string
}

// Export writes the data of a project that has no errors.
func Export(p *project.Project, opts ExportOptions, stdout io.Writer) error {
	target, err := FindTarget(p.Spec, opts.Target)
	if err != nil {
		return err
	}
	b := p.Build.ForTarget(target)
	if opts.Out == "" {
		return writeDocument(stdout, b, opts.Format)
	}
	out, err := realpath.Abs(opts.Out)
	if err != nil {
		return err
	}
	if info, err := os.Stat(out); err == nil && info.IsDir() || os.IsPathSeparator(opts.Out[len(opts.Out)-1]) {
		return exportFolder(p, b, opts.Format, out)
	}
	if err := cmp.Or(refuseInputs(p, out), refuseEmbedded(out)); err != nil {
		return err
	}
	atomicfile.Sweep(out)
	pending, err := prepare(out, func(w io.Writer) error { return writeDocument(w, b, opts.Format) })
	if err != nil {
		return err
	}
	return pending.Commit()
}

func writeDocument(w io.Writer, b *schema.Build, format string) error {
	if format == JSON {
		return codegen.WriteJSON(w, b)
	}
	encode := codegen.JSONSchema
	if format == Snapshot {
		encode = codegen.Snapshot
	}
	data, err := encode(b)
	if err == nil {
		_, err = w.Write(data)
	}
	return err
}

// listPrefix and a format name the list of a folder's exported files.
const listPrefix = ".rulesheet-"

// Replaces reports whether an export would take the place of a file, or of an earlier export in a folder.
func (o ExportOptions) Replaces() bool {
	return o.Out != "" && (isFile(o.Out, "") || isFile(o.Out, listPrefix+o.Format))
}

// exportFolder writes a file for each table. Each format keeps its own list of
// files, so both can share a folder.
func exportFolder(p *project.Project, b *schema.Build, format, dir string) (err error) {
	var files []codegen.File
	switch format {
	case JSON:
		files = codegen.JSONFiles(b)
	case JSONSchema:
		files, err = codegen.JSONSchemaFiles(b)
	default:
		err = message.Error("a snapshot is one file, but {folder} is a folder. Name the file, as in --out {example}",
			shown(dir), shown(filepath.Join(dir, "tables.snapshot")))
	}
	if err != nil {
		return err
	}
	list := listing(listPrefix+format, files)
	f, err := compareFolder(dir, append(files, list), list.Name)
	if err != nil {
		return err
	}
	for _, name := range slices.Concat(f.Stale, f.LeftOver) {
		if err := refuseInputs(p, f.path(name)); err != nil {
			return err
		}
	}
	return f.write()
}

// refuseInputs fails if the file is one that a person wrote.
func refuseInputs(p *project.Project, file string) error {
	if samefile.IsSourceName(file) {
		return message.Error("{file} is named like a sheet, a project file or Go source, so export does not write it. Choose another name",
			shown(file))
	}
	if samefile.IsInput(p, file) {
		return message.Error("the project reads {file}, so export does not write it. Choose another name", shown(file))
	}
	return nil
}

// refuseEmbedded keeps one build's data out of another's package, in any language.
func refuseEmbedded(file string) error {
	dir, name := filepath.Dir(file), filepath.Base(file)
	if !isFile(dir, name) {
		return nil
	}
	patterns := []string{"*.cs", "*.ts", "*.lua"}
	if name == codegen.EmbeddedName {
		patterns = append(patterns, name)
	}
	if ours, _ := findOwned(dir, patterns); ours[name] != 0 {
		return message.Error("{file} is part of a generated package, so export does not write it. Choose another name", shown(file))
	}
	return nil
}
