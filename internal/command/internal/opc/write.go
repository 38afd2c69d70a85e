package opc

import (
	"archive/zip"
	"bytes"
	"io"
	"maps"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/klauspost/compress/flate"

	"github.com/rulesheet/rulesheet/internal/base/partname"
)

// writer gathers the parts that a package's root now leads to.
type writer struct {
	*Package
	names map[*Part]string
	order []*Part
	taken map[string]bool
	// caches holds pivot caches by digest, since the workbook and its pivot tables must name the same copy.
	caches map[string]*Part
}

// Bytes writes the package with the parts that its root now leads to, wherever they came from.
// What has not changed is copied as it is.
func (p *Package) Bytes() ([]byte, error) {
	w := &writer{Package: p, names: map[*Part]string{}, taken: map[string]bool{}, caches: map[string]*Part{}}
	w.reach(p.Root)
	entries := map[string][]byte{}
	foreign := map[string]*zip.File{}
	var added []string
	for _, part := range w.order {
		name := w.names[part]
		switch {
		case part.Data != nil:
			entries[partname.Key(name)] = part.Data
		case w.isRewritten(part):
			entries[partname.Key(name)] = part.Tree.Document()
		case part.home != p:
			foreign[partname.Key(name)] = part.file
		}
		if len(part.Links) > 0 && part.home != p || !slices.Equal(part.Links, part.original) {
			entries[partname.Key(partname.Relationships(name))] = w.links(part).Document()
		}
		added = append(added, name, partname.Relationships(name))
	}
	dropped := w.dropped()
	if types, changed := w.contentTypes(dropped); changed {
		entries[partname.Key(partname.ContentTypes)] = types.Document()
	}
	return w.archive(entries, foreign, dropped, added)
}

func (w *writer) isRewritten(part *Part) bool {
	return part.Tree != nil && (part.Changed || part.home != w.Package)
}

// reach names a part and all that it leads to, and settles the values in their trees.
func (w *writer) reach(part *Part) {
	if _, seen := w.names[part]; seen {
		return
	}
	w.names[part], w.order = w.nameFor(part), append(w.order, part)
	if w.isRewritten(part) {
		part.bind()
	}
	if sameLinks(part.Links, part.original) {
		part.Links = slices.Clone(part.original)
	}
	for i, link := range part.Links {
		if link.Part == nil {
			continue
		}
		if link.Kind() == "pivotCacheDefinition" {
			if first := w.caches[link.Digest()]; first != nil && first.home != link.Part.home {
				part.Links[i] = &Link{ID: link.ID, Type: link.Type, Part: first}
			}
			w.caches[link.Digest()] = part.Links[i].Part
		}
		w.reach(part.Links[i].Part)
	}
}

func (w *writer) nameFor(part *Part) string {
	name := part.Name
	if part.home == w.Package {
		return name
	}
	ext := path.Ext(name)
	stem := strings.TrimRight(strings.TrimSuffix(name, ext), "0123456789")
	// A part that takes the place of one of the package's own may take its name, if no number tells it from others.
	own := w.parts[partname.Key(name)]
	replaces := stem+ext == name && own != nil && !w.Root.leadsTo(own, map[*Part]bool{})
	for n := 1; w.taken[partname.Key(name)] || w.files[partname.Key(name)] != nil && !replaces; n++ {
		name, replaces = stem+strconv.Itoa(n)+ext, false
	}
	w.taken[partname.Key(name)] = true
	return name
}

func (p *Part) leadsTo(target *Part, seen map[*Part]bool) bool {
	if p == nil || seen[p] {
		return false
	}
	seen[p] = true
	leads := func(link *Link) bool { return link != nil && link.Part.leadsTo(target, seen) }
	found := p == target || slices.ContainsFunc(p.Links, leads)
	p.Tree.Walk(func(n *Node) {
		found = found || slices.ContainsFunc(n.Attrs, func(a Attr) bool { return leads(a.Link) })
	})
	return found
}

// bind gives the part each link that its tree names, under an id of its own.
func (p *Part) bind() {
	ids, used := map[*Link]string{}, map[string]bool{}
	for _, link := range p.original {
		ids[link], used[link.ID] = link.ID, true
	}
	links, next := p.Links, 1
	p.Links = nil
	attached := map[*Link]bool{}
	attach := func(link *Link) string {
		if attached[link] {
			return ids[link]
		}
		attached[link] = true
		own := link
		if ids[link] == "" {
			for used["rId"+strconv.Itoa(next)] {
				next++
			}
			own = &Link{ID: "rId" + strconv.Itoa(next), Type: link.Type, Part: link.Part, Target: link.Target, Mode: link.Mode}
			ids[link], used[own.ID] = own.ID, true
		}
		p.Links = append(p.Links, own)
		return own.ID
	}
	for _, link := range links {
		attach(link)
	}
	p.Tree.Walk(func(n *Node) {
		for i, attr := range n.Attrs {
			if attr.Link != nil {
				n.Attrs[i].Value = attach(attr.Link)
			} else if attr.Bind != nil {
				n.Attrs[i].Value = attr.Bind()
			}
		}
	})
}

func sameLinks(a, b []*Link) bool {
	set := func(links []*Link) map[*Link]bool {
		set := map[*Link]bool{}
		for _, link := range links {
			set[link] = true
		}
		return set
	}
	return maps.Equal(set(a), set(b))
}

func (w *writer) links(part *Part) *Node {
	list := New("Relationships", "xmlns", "http://schemas.openxmlformats.org/package/2006/relationships")
	done := map[*Link]bool{}
	for i, link := range part.Links {
		if done[link] {
			continue
		}
		done[link] = true
		id := link.ID
		// A part that is not rewritten names none of the links that it has gained, so any free id will do for those.
		for n := i; !w.isRewritten(part) && part.isGainedAs(link, id); n += len(part.Links) {
			id = "rId" + strconv.Itoa(1000+n)
		}
		entry := New("Relationship", "Id", id, "Type", link.Type, "Target", link.Target)
		if link.Part != nil {
			entry.Set("Target", partname.Target(w.names[part], w.names[link.Part]))
		} else if link.Mode != "" {
			entry.Set("TargetMode", link.Mode)
		}
		list.Children = append(list.Children, entry)
	}
	return list
}

// isGainedAs reports whether a link is new to the part, and would have the id of another.
func (p *Part) isGainedAs(link *Link, id string) bool {
	return !slices.Contains(p.original, link) &&
		slices.ContainsFunc(p.Links, func(other *Link) bool { return other != link && other.ID == id })
}

// dropped returns the keys of the package's own parts that nothing leads to any more, and of their lists of links.
func (w *writer) dropped() map[string]bool {
	dropped := map[string]bool{}
	for name, part := range w.parts {
		if _, reached := w.names[part]; !reached {
			dropped[name], dropped[partname.Key(partname.Relationships(part.Name))] = true, true
		}
	}
	return dropped
}

func (w *writer) contentTypes(dropped map[string]bool) (types *Node, changed bool) {
	before := len(w.types.Children)
	w.types.Children = slices.DeleteFunc(w.types.Children, func(n *Node) bool { return dropped[partname.Key(n.Attr("PartName"))] })
	changed = len(w.types.Children) != before
	for _, part := range w.order {
		if name := w.names[part]; part.home != w.Package && w.typeOf(name) != part.ContentType {
			w.types.Children = append(w.types.Children, New("Override", "PartName", "/"+name, "ContentType", part.ContentType))
			changed = true
		}
	}
	return w.types, changed
}

// archive writes the package's own files in their order, and then the new ones.
func (w *writer) archive(
	entries map[string][]byte, foreign map[string]*zip.File, dropped map[string]bool, added []string,
) ([]byte, error) {
	var file bytes.Buffer
	out := zip.NewWriter(&file)
	out.RegisterCompressor(zip.Deflate, func(to io.Writer) (io.WriteCloser, error) { return flate.NewWriter(to, 3) })
	var names []string
	for _, own := range w.zip.File {
		names = append(names, own.Name)
	}
	done := map[string]bool{}
	for _, name := range append(names, added...) {
		var err error
		switch id := partname.Key(name); {
		case done[id]:
		case entries[id] != nil:
			err = create(out, name, entries[id])
		case foreign[id] != nil:
			renamed := *foreign[id]
			renamed.Name = name
			err = out.Copy(&renamed)
		case w.files[id] != nil && !dropped[id] && !w.files[id].FileInfo().IsDir():
			err = out.Copy(w.files[id])
		}
		if err != nil {
			return nil, err
		}
		done[partname.Key(name)] = true
	}
	err := out.Close()
	return file.Bytes(), err
}

func create(out *zip.Writer, name string, data []byte) error {
	entry, err := out.Create(name)
	if err == nil {
		_, err = entry.Write(data)
	}
	return err
}
