package check

import (
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/rulesheet/rulesheet/internal/base/words"
	"github.com/rulesheet/rulesheet/schema"
	"github.com/rulesheet/rulesheet/schema/diag"
)

var paths = &Check{Codes: []diag.Code{diag.Path}, Phase: Cells, Run: checkPaths}

func checkPaths(p *Pass) {
	isPath := func(_ *schema.Column, t *schema.Type) bool { return t.Kind == schema.KindPath }
	for _, column := range p.Table.Columns {
		absentRoots, suggestions := map[string]bool{}, maxSuggestions
		p.Rows.Walk(column, isPath, func(part schema.Part) {
			root := path.Clean(part.Type.Root)
			var problem, hint string
			if listing(p, root).exists {
				problem, hint = pathProblem(p, root, part.Value.Str(), part.Type.Suffix, suggestions > 0)
			} else if !absentRoots[root] {
				absentRoots[root] = true
				problem = "cannot be found, nor can the column's other files: there is no folder " + words.Quote(root)
				hint = "Restore the folder, or change `root` at " + p.Build.Spec.Place(part.Column.Line).String() + "."
			}
			if problem != "" {
				suggestions--
				message := words.Quote(part.Value.Str()) + " in column " + p.Rows.PartHeader(part.Row, column, part.Value) + " " + problem + "."
				p.ReportPart(column, part, diag.Diagnostic{Code: diag.Path, Message: message, Hint: hint})
			}
		})
	}
}

// pathProblem follows a path name by name, so that letter case counts on every system.
func pathProblem(p *Pass, root, typed, suffix string, suggest bool) (problem, hint string) {
	names := strings.Split(strings.TrimPrefix(typed, "./")+suffix, "/")
	switch {
	case strings.Contains(typed, `\`):
		return "has a backslash, which parts folders only on Windows", "Write it with /."
	case names[0] == "" || strings.Contains(names[0], ":") || slices.Contains(names, ".."):
		return "may lead out of the folder " + words.Quote(root), "Write the path from that folder down, with no .. and no drive or / at its start."
	case slices.Contains(names, "") || slices.Contains(names, "."):
		return "has a / with no name beside it", "Take it out, or add the missing name."
	}
	dir := root
	for i, name := range names {
		entries := listing(p, dir)
		entry, ok := entries.byName[norm.NFC.String(name)]
		if !ok {
			return missingName(entries, name, dir, suffix, suggest)
		}
		dir = path.Join(dir, entry.Name())
		isLink := entry.Type()&fs.ModeSymlink != 0
		if isLink && !staysWithin(p.Build.Spec.Abs(dir), p.Build.Spec.Abs(root)) {
			return "goes through " + words.Quote(dir) + ", a link to nothing within " + words.Quote(root), "Put the file itself there."
		}
		if i == len(names)-1 && (entry.IsDir() || isLink && listing(p, dir).exists) {
			return "is a folder, not a file", "Name a file in it."
		}
	}
	return "", ""
}

func missingName(entries folder, name, dir, suffix string, suggest bool) (problem, hint string) {
	if other, ok := entries.byLowerName[strings.ToLower(name)]; ok {
		return "differs in letter case from " + words.Quote(path.Join(dir, other)) + ", so some systems will not find it",
			"Type " + words.Quote(strings.TrimSuffix(other, suffix)) + " exactly, or rename the file."
	}
	if hint = "Correct the cell, or add the file."; suggest {
		hint = words.DidYouMean(name, entries.names) + hint
	}
	if suffix != "" && strings.HasSuffix(name, suffix+suffix) {
		hint = "Leave out " + suffix + ", which the column's `suffix` adds."
	}
	return "names no file: there is no " + words.Quote(path.Join(dir, name)), hint
}

func staysWithin(link, root string) bool {
	target, targetErr := filepath.EvalSymlinks(link)
	root, rootErr := filepath.EvalSymlinks(root)
	relative, err := filepath.Rel(root, target)
	return targetErr == nil && rootErr == nil && err == nil && filepath.IsLocal(relative)
}

type folderName string

type folder struct {
	exists bool
	names  []string
	// byName has the names in composed form, since macOS may list é as e and an accent.
	byName      map[string]fs.DirEntry
	byLowerName map[string]string
}

func listing(p *Pass, dir string) folder {
	return memo(p, folderName(dir), func() folder {
		entries, err := p.Build.Files.ReadDir(p.Build.Spec.Abs(dir))
		listed := folder{exists: err == nil, byName: map[string]fs.DirEntry{}, byLowerName: map[string]string{}}
		for _, entry := range entries {
			listed.names = append(listed.names, entry.Name())
			listed.byName[norm.NFC.String(entry.Name())] = entry
			listed.byLowerName[strings.ToLower(entry.Name())] = entry.Name()
		}
		return listed
	})
}
