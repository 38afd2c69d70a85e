package projectfile

import (
	"slices"
	"strings"

	"github.com/rulesheet/rulesheet/internal/base/message"
	"github.com/rulesheet/rulesheet/schema"
)

func editionShape() *shape {
	return record("A variant of the data.", settings{
		"tags": texts("Rows with one of these tags are part of this edition."),
		"patch": named("For a table, the sheet whose filled cells replace its own.",
			texts("A sheet with the table's key and any of its other columns.")),
		"claims": texts("The published odds of this edition, in place of the project's."),
	}).or("null")
}

func (l *loader) readEditions(n *node) {
	hasTags := func(o *owner) bool { return o.table != nil && !o.node.Lacks("tags") }
	tagged := l.root.Get("tables") == nil || slices.ContainsFunc(l.owners, hasTags)
	for _, entry := range n.Pairs() {
		l.checkName(message.New("an edition"), entry.Key, entry.Line)
		given := entry.Value
		edition := &schema.Edition{Name: entry.Key, Line: entry.Line, Claims: l.sources(given.Get("claims"))}
		for _, tag := range given.Get("tags").Each() {
			if l.checkName(message.New("a tag"), tag.Text, tag.Line) && strings.Contains(tag.Text, "|") {
				l.fail(tag.Line, "No cell could hold the tag {tag}, since | parts one tag from the next.", code(tag.Text)).
					hint("Write a list, as in [test, beta].")
			}
			edition.Tags = append(edition.Tags, tag.Text)
		}
		if edition.Tags != nil && !tagged {
			l.fail(given.LineOf("tags"), "The tags of {name} have no effect, since no table has a column of tags.", code(entry.Key)).
				hint("Name that column in its table, as in tags: \"#tags\".")
		}
		for _, patch := range given.Get("patch").Pairs() {
			o := l.findTable(patch.Key, patch.Line)
			switch {
			case o == nil:
			case o.isKeyless() && !o.table.Constants:
				l.fail(patch.Line, "A patch finds its rows by their key, and {table} has none.", code(o.name)).hint("Give the table a `key`.")
			default:
				edition.Patches = append(edition.Patches, schema.Patch{Table: o.table, Sources: l.sources(patch.Value)})
			}
		}
		l.spec.Editions = append(l.spec.Editions, edition)
	}
}
