package yamltree

import (
	"maps"
	"slices"
	"strings"

	"github.com/goccy/go-yaml/ast"
	"github.com/goccy/go-yaml/token"

	"github.com/rulesheet/rulesheet/internal/base/lists"
	"github.com/rulesheet/rulesheet/internal/base/message"
)

// builder turns the parser's nodes into ours, with aliases and merges resolved.
type builder struct {
	problems
	anchors map[string]*Node
	copied  int
}

func lineOf(n ast.Node, fallback int) int {
	if at := n.GetToken(); at != nil && at.Position != nil && at.Type != token.ImplicitNullType {
		return at.Position.Line
	}
	return fallback
}

// build converts a node. One with no line of its own gets its parent's.
func (b *builder) build(from ast.Node, line, depth int) *Node {
	if from == nil || b.fatal != nil {
		return &Node{Line: line, Plain: true}
	}
	line = lineOf(from, line)
	if depth > MaxDepth {
		b.fatal = depthLimit(line)
	}
	switch from := from.(type) {
	case *ast.MappingNode:
		return b.mapping(from.Values, line, depth)
	case *ast.MappingValueNode:
		return b.mapping([]*ast.MappingValueNode{from}, line, depth)
	case *ast.MappingKeyNode:
		return b.build(from.Value, line, depth+1)
	case *ast.SequenceNode:
		items := lists.Map(from.Values, func(item ast.Node) *Node { return b.build(item, line, depth+1) })
		return &Node{Kind: List, Line: line, Items: items}
	case *ast.AnchorNode:
		value := b.build(from.Value, line, depth)
		b.anchors[from.Name.GetToken().Value] = value
		return value
	case *ast.AliasNode:
		return b.alias(from.Value.GetToken().Value, line, depth)
	case *ast.TagNode:
		return b.tagged(from, line, depth)
	case *ast.LiteralNode:
		return &Node{Line: line, Text: from.Value.Value}
	}
	return scalar(from.GetToken(), line)
}

func scalar(at *token.Token, line int) *Node {
	if at == nil || at.Type == token.ImplicitNullType {
		return &Node{Line: line, Plain: true}
	}
	return &Node{Line: line, Text: at.Value, Plain: at.Type != token.SingleQuoteType && at.Type != token.DoubleQuoteType}
}

// stringTag is the one tag with a use here: it does what quotes do.
const stringTag = "!!str"

func (b *builder) tagged(from *ast.TagNode, line, depth int) *Node {
	if from.Start.Value != stringTag {
		b.add(strayTag(from.Start.Value, line))
		return &Node{Line: line, Bad: true}
	}
	value := b.build(from.Value, line, depth+1)
	value.Plain = false
	return value
}

func (b *builder) alias(name string, line, depth int) *Node {
	anchored, ok := b.anchors[name]
	if !ok {
		nearest := message.DidYouMean(name, slices.Sorted(maps.Keys(b.anchors)))
		b.add(wrongAt(line, message.New("YAML reads {alias:quoted} as an alias, and no anchor above has that name.", "*"+name),
			message.Join(nearest, message.New(`Put quotes around a value that starts with "*".`))))
		return &Node{Line: line, Bad: true}
	}
	return b.copy(anchored, line, depth)
}

// copy gives each use of an anchor its own nodes, since readers mark them.
func (b *builder) copy(n *Node, line, depth int) *Node {
	// Long texts count for more, as each copy of one is read again.
	b.copied += 1 + len(n.Text)/64
	switch {
	case b.fatal != nil:
		return &Node{Bad: true}
	case depth > MaxDepth:
		b.fatal = depthLimit(line)
	case b.copied > MaxCopied:
		b.fatal = limitAt(line, message.New("The file's aliases stand for more than {limit:grouped} values.", MaxCopied),
			message.New("Look for aliases of values that are themselves full of aliases."))
	}
	copied := *n
	copied.Items = lists.Map(n.Items, func(item *Node) *Node { return b.copy(item, line, depth+1) })
	copied.Entries = slices.Clone(n.Entries)
	for i, entry := range n.Entries {
		b.copied += len(entry.Key) / 64
		copied.Entries[i].Value = b.copy(entry.Value, line, depth+1)
	}
	return &copied
}

// mapping keeps the keys in the file's order. A merged key stands where its
// "<<" does, even when the map gives it another value.
func (b *builder) mapping(pairs []*ast.MappingValueNode, line, depth int) *Node {
	result := &Node{Kind: Map, Line: line, Entries: make([]Entry, 0, len(pairs))}
	type seen struct {
		at     int
		merged bool
	}
	keys := make(map[string]seen, len(pairs))
	put := func(entry Entry, merged bool) {
		earlier, repeated := keys[entry.Key]
		switch {
		case !repeated:
			keys[entry.Key] = seen{len(result.Entries), merged}
			result.Entries = append(result.Entries, entry)
		case merged:
		case earlier.merged:
			keys[entry.Key] = seen{at: earlier.at}
			result.Entries[earlier.at] = entry
		default:
			b.add(repeatedKey(entry, result.Entries[earlier.at]))
		}
	}
	for i := 0; i < len(pairs); i++ {
		key := b.build(pairs[i].Key, line, depth+1)
		value := b.build(pairs[i].Value, key.Line, depth+1)
		switch {
		case key.Bad:
			result.Damaged = true
		case key.Kind != Scalar:
			b.add(wrongAt(key.Line, message.New("A key must be a name, not a list or a map."), message.Text{}))
		case key.Plain && key.Text == "<<":
			for _, entry := range b.merged(value, result) {
				put(entry, true)
			}
		default:
			i += b.rejoinType(value, pairs[i+1:])
			put(Entry{key.Text, key.Line, value}, false)
		}
	}
	return result
}

func (b *builder) merged(value, into *Node) (entries []Entry) {
	into.Damaged = into.Damaged || value.Bad
	for _, source := range value.Each() {
		if source.Kind != Map {
			into.Damaged = true
			b.add(wrongAt(source.Line, message.New("`<<` merges a map, or a list of maps, and this is neither."), message.Text{}))
		}
		entries = append(entries, source.Entries...)
	}
	return entries
}

// rejoinType mends "map<int,int>" where YAML has cut it at a comma and made
// keys of the rest. It returns how many of the following pairs it took.
func (b *builder) rejoinType(value *Node, following []*ast.MappingValueNode) int {
	text := value.Text
	for i, pair := range following {
		if !value.Plain || strings.Count(text, "<") <= strings.Count(text, ">") || !isBare(pair) || i > MaxDepth {
			break
		}
		text += "," + pair.Key.GetToken().Value
		if strings.Count(text, "<") == strings.Count(text, ">") {
			value.Text = text
			b.add(wrongAt(value.Line, message.New("Inside {{…}}, YAML cuts {type} in two at its comma.", text),
				message.New(`Put quotes around it: "{type}".`, text)))
			return i + 1
		}
	}
	return 0
}

// isBare reports whether a pair is a key with no value.
func isBare(pair *ast.MappingValueNode) bool {
	null, ok := pair.Value.(*ast.NullNode)
	return ok && scalar(null.GetToken(), 0).IsEmpty()
}
