package opc

import (
	"crypto/sha256"
	"fmt"
	"io"
	"slices"
	"strings"
)

// Digest is equal for attributes that mean the same. It is "" for one that is absent or quiet.
func (a *Attr) Digest() string {
	switch {
	case a == nil || a.Quiet || strings.HasPrefix(a.Name, "xmlns") || a.Name == "mc:Ignorable" || Local(a.Name) == "uid":
		return ""
	case a.Link != nil:
		return a.Link.Digest()
	case a.Same != "":
		return a.Same
	case a.Value == "true":
		return "1"
	case a.Value == "false":
		return "0"
	}
	return a.Value
}

// Digest is equal for elements that mean the same. It is "" for one that is absent or quiet.
func (n *Node) Digest() string {
	if n == nil || n.Quiet {
		return ""
	}
	var attrs []string
	for _, attr := range n.Attrs {
		if digest := attr.Digest(); digest != "" {
			attrs = append(attrs, attr.Name+"\x01"+digest+"\x01")
		}
	}
	slices.Sort(attrs)
	return "\x02" + n.Name + "\x01" + strings.Join(attrs, "") + n.Content() + "\x03"
}

// Content is the digest of an element's text or children.
func (n *Node) Content() string {
	if n == nil {
		return ""
	}
	if n.Same != "" {
		return n.Same
	}
	var content strings.Builder
	content.WriteString(n.Text)
	for _, child := range n.Children {
		content.WriteString(child.Digest())
	}
	return content.String()
}

// Digest is equal for links to equal things. It is worked out once, so the parts must not change after.
func (l *Link) Digest() string {
	if l.Part == nil {
		return l.Kind() + " " + l.Target
	}
	p := l.Part
	if p.digest == "" {
		p.digest = "cycle"
		hash := sha256.New()
		content := p.Tree.Digest()
		if p.Tree == nil {
			text, err := p.Text()
			content = fmt.Sprint(text, err)
		}
		_, _ = io.WriteString(hash, content)
		for _, link := range p.Unnamed() {
			_, _ = io.WriteString(hash, link.Digest())
		}
		p.digest = fmt.Sprintf("%x", hash.Sum(nil))
	}
	return l.Kind() + " " + p.digest
}
