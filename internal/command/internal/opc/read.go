// Package opc reads a workbook's zip file as a graph of parts, and writes a graph whose parts come from several files.
package opc

import (
	"archive/zip"
	"bytes"
	"errors"
	"fmt"
	"io"
	"net/url"
	"path"
	"slices"
	"strings"

	"github.com/klauspost/compress/flate"

	"github.com/rulesheet/rulesheet/internal/base/partname"
)

// Package is one file.
type Package struct {
	// Root stands for the file itself, and has only links.
	Root  *Part
	zip   *zip.Reader
	files map[string]*zip.File
	parts map[string]*Part
	types *Node
}

// Part is a file inside a package.
type Part struct {
	Name, ContentType string
	Links             []*Link
	// Tree is the part's XML, if it has been loaded. It is written if Changed is set, or the part goes to another package.
	Tree    *Node
	Changed bool
	// Data replaces the part's bytes, if it is not nil.
	Data []byte

	home     *Package
	file     *zip.File
	original []*Link
	digest   string
}

// Link is a relationship: to a part, or else to an address outside the package.
type Link struct {
	ID, Type string
	Part     *Part
	// Target and Mode are as the file has them.
	Target, Mode string
}

// Kind returns the last word of the link's type, such as "worksheet".
func (l *Link) Kind() string { return path.Base(l.Type) }

// Open reads a package's links. The caller has seen that its size is within limits.
func Open(data []byte) (*Package, error) {
	reader, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil && !errors.Is(err, zip.ErrInsecurePath) {
		return nil, err
	}
	reader.RegisterDecompressor(zip.Deflate, flate.NewReader)
	p := &Package{zip: reader, files: map[string]*zip.File{}, parts: map[string]*Part{}}
	for _, file := range reader.File {
		p.files[partname.Key(file.Name)] = file
	}
	types := &Part{Name: partname.ContentTypes, file: p.files[partname.Key(partname.ContentTypes)]}
	if err := types.Load(); err != nil {
		return nil, err
	}
	p.types, p.Root = types.Tree, &Part{home: p}
	return p, p.readLinks(p.Root)
}

func (p *Package) readLinks(part *Part) error {
	list := &Part{Name: partname.Relationships(part.Name), file: p.files[partname.Key(partname.Relationships(part.Name))]}
	if list.file == nil {
		return nil
	}
	if err := list.Load(); err != nil {
		return err
	}
	for _, entry := range list.Tree.Children {
		link := &Link{ID: entry.Attr("Id"), Type: entry.Attr("Type"), Target: entry.Attr("Target"), Mode: entry.Attr("TargetMode")}
		part.Links = append(part.Links, link)
		name := partname.Resolve(part.Name, link.Target)
		if plain, err := url.PathUnescape(name); err == nil && p.files[partname.Key(name)] == nil {
			name = plain
		}
		file := p.files[partname.Key(name)]
		if link.Mode == "External" || file == nil {
			continue
		}
		if p.parts[partname.Key(name)] == nil {
			found := &Part{Name: strings.ReplaceAll(file.Name, `\`, "/"), ContentType: p.typeOf(name), home: p, file: file}
			p.parts[partname.Key(name)] = found
			if err := p.readLinks(found); err != nil {
				return err
			}
		}
		link.Part = p.parts[partname.Key(name)]
	}
	part.original = slices.Clone(part.Links)
	return nil
}

func (p *Package) typeOf(name string) (contentType string) {
	for _, entry := range p.types.Children {
		if entry.Name == "Override" && partname.Key(entry.Attr("PartName")) == partname.Key(name) {
			return entry.Attr("ContentType")
		}
		if entry.Name == "Default" && strings.EqualFold("."+entry.Attr("Extension"), path.Ext(name)) {
			contentType = entry.Attr("ContentType")
		}
	}
	return contentType
}

// Text returns the part's bytes as its file has them.
func (p *Part) Text() (string, error) {
	if p.file == nil {
		return "", fmt.Errorf("%s: %w", p.Name, io.ErrUnexpectedEOF)
	}
	var text strings.Builder
	text.Grow(int(p.file.UncompressedSize64))
	reader, err := p.file.Open()
	if err == nil {
		_, err = io.Copy(&text, reader)
		_ = reader.Close()
	}
	if err != nil {
		return "", fmt.Errorf("%s: %w", p.Name, err)
	}
	return text.String(), nil
}

// Load sets Tree.
func (p *Part) Load() error {
	text, err := p.Text()
	if err != nil {
		return err
	}
	return p.LoadFrom(text)
}

// LoadFrom sets Tree from a text, and ties each attribute that names a link to it.
func (p *Part) LoadFrom(text string) (err error) {
	p.Tree, err = Parse(text)
	if err != nil {
		return fmt.Errorf("%s: %w", p.Name, err)
	}
	byID := map[string]*Link{}
	for _, link := range p.Links {
		byID[link.ID] = link
	}
	p.Tree.Walk(func(n *Node) {
		for i, attr := range n.Attrs {
			if strings.Contains(attr.Name, ":") {
				n.Attrs[i].Link = byID[attr.Value]
			}
		}
	})
	return nil
}

// SetTree replaces Tree, and adds the links that it names to Links.
func (p *Part) SetTree(tree *Node) {
	p.Tree = tree
	tree.Walk(func(n *Node) {
		for _, attr := range n.Attrs {
			if attr.Link != nil {
				p.Links = append(p.Links, attr.Link)
			}
		}
	})
}

// Linked returns the first part that this one links to as that kind, or nil.
func (p *Part) Linked(kind string) *Part {
	for i := 0; p != nil && i < len(p.Links); i++ {
		if p.Links[i].Kind() == kind {
			return p.Links[i].Part
		}
	}
	return nil
}

// Unnamed returns the links that nothing in Tree names.
func (p *Part) Unnamed() []*Link {
	if p == nil {
		return nil
	}
	named := map[*Link]bool{}
	p.Tree.Walk(func(n *Node) {
		for _, attr := range n.Attrs {
			named[attr.Link] = true
		}
	})
	return slices.DeleteFunc(slices.Clone(p.Links), func(link *Link) bool { return named[link] })
}
