package check

import (
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/rulesheet/rulesheet/internal/base/message"
	"github.com/rulesheet/rulesheet/internal/base/problem"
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
			var text, hint message.Text
			if listing(p, root).exists {
				text, hint = pathProblem(p, root, part.Value.Str(), part.Type.Suffix, suggestions > 0)
			} else if !absentRoots[root] {
				absentRoots[root] = true
				text = message.New("{@cell} cannot be found, nor can the column's other files: there is no folder {root:quoted}.", root)
				hint = message.New("Restore the folder, or change `root` at {setting}.", p.setting(part.Column.Line))
			}
			if !text.IsZero() {
				suggestions--
				cell := message.New("{path:quoted} in column {column}", part.Value.Str(), p.Rows.PartHeader(part.Row, column, part.Value))
				p.reportPart(column, part, problem.Problem{Code: diag.Path, Message: text.With("cell", cell), Hint: hint})
			}
		})
	}
}

// pathProblem follows a path name by name, so that letter case counts on every system.
func pathProblem(p *Pass, root, typed, suffix string, suggest bool) (text, hint message.Text) {
	names := strings.Split(strings.TrimPrefix(typed, "./")+suffix, "/")
	switch {
	case strings.Contains(typed, `\`):
		return message.New("{@cell} has a backslash, which parts folders only on Windows."), message.New("Write it with /.")
	case names[0] == "" || strings.Contains(names[0], ":") || slices.Contains(names, ".."):
		return message.New("{@cell} may lead out of the folder {root:quoted}.", root),
			message.New("Write the path from that folder down, with no .. and no drive or / at its start.")
	case slices.Contains(names, "") || slices.Contains(names, "."):
		return message.New("{@cell} has a / with no name beside it."), message.New("Take it out, or add the missing name.")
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
			return message.New("{@cell} goes through {link:quoted}, a link to nothing within {root:quoted}.", dir, root),
				message.New("Put the file itself there.")
		}
		if i == len(names)-1 && (entry.IsDir() || isLink && listing(p, dir).exists) {
			return message.New("{@cell} is a folder, not a file."), message.New("Name a file in it.")
		}
	}
	return text, hint
}

func missingName(entries folder, name, dir, suffix string, suggest bool) (text, hint message.Text) {
	if other, ok := entries.byLowerName[strings.ToLower(name)]; ok {
		found := path.Join(dir, other)
		return message.New("{@cell} differs in letter case from {path:quoted}, so some systems will not find it.", found),
			message.New("Type {name:quoted} exactly, or rename the file.", strings.TrimSuffix(other, suffix))
	}
	hint = message.New("Correct the cell, or add the file.")
	if suffix != "" && strings.HasSuffix(name, suffix+suffix) {
		hint = message.New("Leave out {suffix}, which the column's `suffix` adds.", suffix)
	} else if suggest {
		hint = message.Join(message.DidYouMean(name, entries.names), hint)
	}
	return message.New("{@cell} names no file: there is no {path:quoted}.", path.Join(dir, name)), hint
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
