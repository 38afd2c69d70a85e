package constraint

import (
	"cmp"
	"net/url"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/rulesheet/rulesheet/internal/base/message"
	"github.com/rulesheet/rulesheet/internal/base/yamltree"
)

// document is what a reference's "#" stands for.
type document struct {
	// path is relative to the project file, and empty for a schema inside it.
	path string
	root *node
}

// open reads a file of the project, once. Its root is nil if that fails.
func (s site) open(name string, line int) *document {
	if opened := s.files[name]; opened != nil {
		return opened
	}
	opened := &document{path: name}
	s.files[name] = opened
	data, err := s.ReadFile(name)
	if err != nil {
		s.fail(line, message.New("Paths are relative to the file that gives them."),
			"The schema {file:quoted} cannot be read: {cause}.", name, err)
		return opened
	}
	parse := yamltree.ParseJSON
	if extension := strings.ToLower(path.Ext(name)); extension == ".yaml" || extension == ".yml" {
		parse = yamltree.Parse
	}
	var mistakes []yamltree.Mistake
	opened.root, mistakes = parse(data)
	s.document = opened
	for _, mistake := range mistakes {
		s.add(mistake)
	}
	return opened
}

// reference compiles what $ref points at, afresh for the types here.
func (s site) reference(entry yamltree.Entry) *term {
	written := entry.Value.Text
	file, fragment, _ := strings.Cut(written, "#")
	target := s.document
	if file != "" && file != s.document.root.Get("$id").String() {
		address, err := url.Parse(file)
		if err != nil || address.Scheme != "" || address.Host != "" || path.IsAbs(address.Path) {
			s.fail(entry.Line, message.New("Save the schema in the project, and give its relative path."),
				"`$ref` is {reference:quoted}, and rulesheet fetches nothing.", written)
			return nil
		}
		target = s.open(path.Join(path.Dir(s.document.path), address.Path), entry.Line)
		if target.root == nil {
			return nil
		}
	}
	found := target.find(fragment)
	switch {
	case found == nil:
		s.fail(entry.Line, message.DidYouMean("#"+fragment, target.definitions()),
			"`$ref` is {reference:quoted}, which points at nothing.", written)
	case slices.Contains(s.following, found) || found == target.root && target.path == "" && !s.rootIsSchema:
		s.fail(entry.Line, noHint, "`$ref` to {reference:quoted} leads back to itself.", written)
	default:
		s.document, s.following = target, append(slices.Clip(s.following), found)
		return allOf(s.clause(found))
	}
	return nil
}

func (d *document) find(fragment string) *node {
	if plain, err := url.PathUnescape(fragment); err == nil {
		fragment = plain
	}
	if fragment != "" && fragment[0] != '/' {
		return anchored(d.root, fragment)
	}
	n := d.root
	for _, step := range strings.Split(fragment, "/")[1:] {
		if at, err := strconv.Atoi(step); err == nil && n != nil && at >= 0 && at < len(n.Items) {
			n = n.Items[at]
		} else {
			n = n.Get(strings.NewReplacer("~1", "/", "~0", "~").Replace(step))
		}
	}
	return n
}

func anchored(n *node, name string) (found *node) {
	if n.Get("$anchor").String() == name || n.Get("$id").String() == "#"+name {
		return n
	}
	for _, entry := range n.Entries {
		found = cmp.Or(found, anchored(entry.Value, name))
	}
	for _, item := range n.Items {
		found = cmp.Or(found, anchored(item, name))
	}
	return found
}

func (d *document) definitions() (references []string) {
	for _, holder := range []string{"$defs", "definitions"} {
		for _, entry := range d.root.Get(holder).Pairs() {
			references = append(references, "#/"+holder+"/"+entry.Key)
		}
	}
	return references
}
