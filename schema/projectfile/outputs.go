package projectfile

import (
	"cmp"
	"go/token"
	"path"
	"slices"
	"strings"

	"golang.org/x/mod/module"

	"github.com/rulesheet/rulesheet/internal/base/keyword"
	"github.com/rulesheet/rulesheet/internal/base/lazy"
	"github.com/rulesheet/rulesheet/internal/base/message"
	"github.com/rulesheet/rulesheet/internal/base/yamltree"
	"github.com/rulesheet/rulesheet/schema"
)

// languages lists the settings that ask for code in a language other than Go.
var languages = []string{"csharp", "typescript", "lua"}

// withOutputs adds each language's setting.
func withOutputs(known settings) settings {
	out := text("The folder to write it to.")
	known["go"] = goShape()
	known["csharp"] = record("The C# that `gen` writes.", settings{
		"namespace": text("The namespace, which also names the assembly. The default is GameData."),
		"out":       out,
	}).filled()
	known["typescript"] = record("The TypeScript that `gen` writes.", settings{"out": out}, "out")
	known["lua"] = record("The Lua that `gen` writes.", settings{"out": out}, "out")
	return known
}

func goShape() *shape {
	return record("The Go package that `gen` writes.", settings{
		"package":    text("The package's name."),
		"out":        text("The folder to write it to."),
		"standalone": flag("Write a copy of the run-time library too, so that the game's module needs no dependency."),
		"import":     text("The import path of `out`, for a standalone package. By default the nearest go.mod tells it."),
	})
}

func (l *loader) goSettings(n *node, inherited schema.GoSettings) schema.GoSettings {
	if n == nil {
		return schema.GoSettings{}
	}
	settings := schema.GoSettings{
		Package: cmp.Or(n.Get("package").String(), inherited.Package), Out: l.relativePath(n.Get("out")),
		Import: n.Get("import").String(), Line: n.Line,
		Standalone: n.Get("standalone").IsTrue() || inherited.Standalone && !n.Has("standalone"),
	}
	if name := n.Get("package"); name != nil && (!token.IsIdentifier(name.Text) || name.Text == "_") {
		l.fail(name.Line, "{name} cannot name a Go package.", code(name.Text)).
			hint("Use one word that is not a keyword of Go, such as gamedata.")
	}
	if given := n.Get("import"); given != nil && module.CheckImportPath(given.Text) != nil {
		l.fail(given.Line, "{text} is not a Go import path.", code(given.Text)).
			hint("Give that of the `out` folder, such as example.com/game/gamedata.")
	} else if given != nil && !settings.Standalone && !n.Damaged {
		l.fail(given.Line, "`import` has no effect: only a standalone package needs its own path.").
			hint("Take it out, or add `standalone: true`.")
	}
	return settings
}

var dottedWords = lazy.Regexp(`^[A-Za-z]\w*(\.[A-Za-z]\w*)*$`)

func (l *loader) checkNamespace(name *node) {
	switch parts := strings.Split(name.Text, "."); {
	case !dottedWords().MatchString(name.Text) || slices.ContainsFunc(parts, keyword.InCSharp):
		l.fail(name.Line, "{name} cannot name the C# namespace.", code(name.Text)).
			hint("Use words of Latin letters and digits that are not keywords of C#, with dots between them, such as GameData or Studio.Game.Data.")
	case slices.Contains(parts, "System"):
		l.fail(name.Line, "The C# namespace {name} would hide .NET's own `System`.", code(name.Text)).hint("Use another word.")
	}
}

// readOutputs reads the languages other than Go, for a target or for nil.
func (l *loader) readOutputs(target *schema.Target, n *node) {
	for _, language := range languages {
		given := n.Get(language)
		if given == nil {
			continue
		}
		out := schema.Output{Language: language, Target: target, Out: l.relativePath(given.Get("out")), Line: given.Line}
		if language == "csharp" {
			out.Namespace = cmp.Or(given.Get("namespace").String(), l.root.Get(language).Get("namespace").String(), "GameData")
		}
		if name := given.Get("namespace"); name != nil {
			l.checkNamespace(name)
		}
		if language == "csharp" && given.Lacks("out") && (target != nil || !l.targetsHave(language)) {
			l.fail(given.Line, "`csharp` has no `out`, so `gen` would write no C#.").hint("Add the folder, as in `out: Assets/GameData`.")
		}
		l.claimFolder(folder{target: target, language: language, out: out.Out}, given.LineOf("out"))
		l.spec.Outputs = append(l.spec.Outputs, out)
	}
}

// targetsHave reports whether any target has a setting.
func (l *loader) targetsHave(setting string) bool {
	return slices.ContainsFunc(l.root.Get("targets").Pairs(), func(target yamltree.Entry) bool { return target.Value.Has(setting) })
}

// folder is where one language's code goes.
type folder struct {
	target        *schema.Target
	language, out string
	standalone    bool
}

// holds reports whether the other's files would be among this one's. Some disks ignore case.
func (f folder) holds(other folder) bool {
	outer, inner := strings.ToLower(f.out), strings.ToLower(other.out)
	if f.language == "go" && other.language == "go" {
		// Go's packages nest, but a standalone one also fills a folder inside its own.
		return inner == outer || f.standalone && inner == path.Join(outer, "table")
	}
	return strings.HasPrefix(inner+"/", outer+"/") || outer == "." && !strings.HasPrefix(inner, "../")
}

func (f folder) owner() message.Text {
	if f.target == nil {
		return message.New("the whole project")
	}
	return message.Verbatim(code(f.target.Name))
}

// claimFolder makes sure that no code would be written over other code, or shipped with it.
func (l *loader) claimFolder(f folder, line int) {
	if f.out == "" {
		return
	}
	for _, other := range l.folders {
		switch {
		case !f.holds(other) && !other.holds(f):
		case f.language == "go" && other.language == "go":
			l.fail(line, "The package of {target} would be written over that of {other}, in {folder}.",
				f.owner(), other.owner(), other.out).
				hint("Give each its own `out`.")
		default:
			l.fail(line, "The {language:code} folder of {target}, {folder}, overlaps the {otherLanguage:code} folder of {other}, {otherFolder}.",
				f.language, f.owner(), f.out, other.language, other.owner(), other.out).
				hint("Give each its own `out`, with neither inside the other.")
		}
	}
	l.folders = append(l.folders, f)
}

func (l *loader) readBigInt(t *schema.Type, given *node) {
	t.BigInt = given.IsTrue()
	isTypeScript := func(out schema.Output) bool { return out.Language == "typescript" }
	if t.BigInt && !slices.ContainsFunc(l.spec.Outputs, isTypeScript) && l.root.Lacks("typescript") {
		l.fail(given.Line, "`bigint` has no effect: it is for TypeScript, and the project generates none.").
			hint("Take it out, or add `typescript: {{out: DIR}}`.")
	}
}
