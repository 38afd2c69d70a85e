// Package projectfile reads rulesheet.yaml into a [schema.Spec]. It reports
// every mistake in one run, and counts a setting that could never apply as one.
//
// It is a stage of the compiler. Programs call schema/project.
package projectfile

import (
	"path/filepath"

	"github.com/rulesheet/rulesheet/internal/base/exact"
	"github.com/rulesheet/rulesheet/internal/base/lists"
	"github.com/rulesheet/rulesheet/internal/base/problem"
	"github.com/rulesheet/rulesheet/internal/base/yamltree"
	"github.com/rulesheet/rulesheet/schema"
	"github.com/rulesheet/rulesheet/schema/diag"
)

// version is that of the format which this release reads.
const version = 1

type node = yamltree.Node

// Load reads the project file at an absolute path. It returns either the
// project, or its mistakes in the order of their lines.
func Load(path string, files schema.Files) (*schema.Spec, []diag.Diagnostic) {
	l := &loader{
		files: files, spec: &schema.Spec{Dir: filepath.Dir(path), File: filepath.Base(path)},
		enums: map[string]*schema.Enum{}, structs: map[string]*owner{}, tables: map[string]*owner{},
		members: map[*schema.Column]*member{},
	}
	if root := l.parse(path); root != nil {
		l.validate(root)
		if !root.Bad {
			l.read(root)
		}
	}
	if len(l.mistakes) > 0 {
		return nil, l.diagnostics()
	}
	return l.spec, nil
}

// loader holds a project while its names are being resolved.
type loader struct {
	files    schema.Files
	root     *node
	spec     *schema.Spec
	mistakes []problem.Problem

	// An enum that has a mistake is here as nil.
	enums           map[string]*schema.Enum
	structs, tables map[string]*owner
	// owners lists the structs, then the tables.
	owners    []*owner
	members   map[*schema.Column]*member
	inherited []inheritance
	folders   []folder
}

func (l *loader) parse(path string) *node {
	data, err := l.readFile(path)
	if err != nil {
		l.fail(0, "The project file cannot be read: {reason}.", err)
		return nil
	}
	root, mistakes := yamltree.Parse(data)
	given, _ := root.Get("version").Exact()
	switch {
	case given.IsInt() && given.Cmp(exact.Int(version)) > 0:
		// Whatever else looks wrong may be right in that version.
		l.fail(root.LineOf("version"),
			"This project file is version {given}, and this release of rulesheet reads only version {version}.",
			given, version).
			hint("Install a newer rulesheet.")
		return nil
	case root != nil && root.IsEmpty() && len(mistakes) == 0:
		l.fail(1, "The project file is empty.").hint("Delete it and run `rulesheet init`, which writes one from your sheets.")
		return nil
	}
	l.mistakes = mistakes
	return root
}

// read goes from what depends on nothing to what depends on everything.
func (l *loader) read(root *node) {
	l.root = root
	l.spec.Go = l.goSettings(root.Get("go"), schema.GoSettings{})
	l.claimFolder(folder{nil, "go", l.spec.Go.Out, l.spec.Go.Standalone}, 0)
	l.readOutputs(nil, root)
	l.spec.Reading = l.reading(root, schema.Reading{})
	l.spec.Severity = l.severities(root.Get("severity"))
	l.spec.Claims = l.sources(root.Get("claims"))
	l.spec.Baseline = l.relativePath(root.Get("baseline"))
	l.spec.Snapshot = int(integer(root.Get("snapshot")))
	l.readTargets(root.Get("targets"))
	l.readEnums(root.Get("enums"))
	l.declareStructs(root.Get("structs"))
	l.declareTables(root.Get("tables"))
	l.readEarlierNames()

	l.eachMember(l.readType)
	l.eachTable(l.readKey)
	l.eachMember(l.refuseRecursion)
	l.eachMember(l.readMemberLayout)
	l.eachMember(l.readTypeSettings)
	l.checkInherited()
	l.eachMember(l.resolveRefs)
	l.eachMember(l.readTags)
	l.propagateBroken()
	l.eachMember(l.readHeaders)
	l.eachMember(l.checkSeparators)
	l.eachMember(l.readValueRules)
	l.readDefaults()

	l.eachTable(l.readLookups)
	l.eachTable(l.readPermanent)
	l.eachTable(l.readMeanings)
	l.eachTable(l.readPoolLinks)
	l.eachMember(l.readWonFrom)
	l.eachTable(l.readRowSchema)
	l.eachTable(l.readAsserts)
	l.eachTable(l.readAcyclic)
	l.eachTable(l.checkLeadsBack)
	l.eachTable(l.readExchanges)
	l.readEconomy(root.Get("economy"))
	l.readEditions(root.Get("editions"))
	l.readLanguages(root.Get("languages"))
	l.checkTranslatedNames()
	l.eachTable(l.checkApplicable)
	l.eachTable(l.checkLayout)
	l.eachTable(l.checkTargets)
	l.eachTable(l.listWarnings)
}

// integer returns a whole number whose range the schema has checked, or 0.
func integer(n *node) int64 {
	value, _ := n.Exact()
	whole, _ := value.Int64()
	return whole
}

func keys(n *node) []string {
	return lists.Map(n.Pairs(), func(entry yamltree.Entry) string { return entry.Key })
}
