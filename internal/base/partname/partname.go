// Package partname has the rules for the names of the parts in a workbook's zip file.
package partname

import (
	"path"
	"strings"
)

// ContentTypes is the part that gives the type of every other.
const ContentTypes = "[Content_Types].xml"

// Key makes names comparable: they ignore case, and some programs write backslashes.
func Key(name string) string {
	return strings.ToLower(path.Clean("/" + strings.ReplaceAll(name, `\`, "/")))
}

// Relationships returns the part that lists what another refers to. The file's own are those of "".
func Relationships(part string) string {
	folder, name := path.Split(part)
	return folder + "_rels/" + name + ".rels"
}

// Resolve returns the part that one of another's relationships has as its target.
func Resolve(from, target string) string {
	name, isAbsolute := strings.CutPrefix(strings.ReplaceAll(target, `\`, "/"), "/")
	if isAbsolute {
		return name
	}
	folder, _ := path.Split(from)
	return path.Join(folder, name)
}

// Target returns how a relationship of one part names another. It undoes Resolve.
func Target(from, part string) string {
	up := ""
	for folder := path.Dir(from); folder != "." && folder != "/"; folder = path.Dir(folder) {
		if rest, ok := strings.CutPrefix(part, folder+"/"); ok {
			return up + rest
		}
		up += "../"
	}
	return up + part
}
