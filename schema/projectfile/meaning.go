package projectfile

import (
	"github.com/rulesheet/rulesheet/internal/base/message"
	"github.com/rulesheet/rulesheet/schema"
	"github.com/rulesheet/rulesheet/schema/diag"
)

// meaning is all that the project file knows of a pool, a ladder or the like.
type meaning struct {
	// noun names it in a message.
	noun message.Text
	// read declares it on the table, from the settings at that line.
	read func(l *loader, o *owner, n *node, line int)
	// codes lists the diagnostics that only a table with this meaning can have.
	codes []diag.Code
	shape *shape
}

// meanings has an entry for each of [schema.MeaningNames].
var meanings = map[string]meaning{
	"pool":   poolMeaning,
	"ladder": ladderMeaning,
	"bands":  bandsMeaning,
	"chain":  chainMeaning,
	"pity":   pityMeaning,

	"translations": translationsMeaning,
}

// The settings that meanings share.
var (
	groupShape = texts("The column, or list of columns, that parts the rows into groups. Without it the table is one group.")
	onlyShape  = texts("The targets that get its methods. The others need not get its columns.")
)

func withMeanings(known settings) settings {
	for _, name := range schema.MeaningNames() {
		known[name] = meanings[name].shape
	}
	return known
}

func (l *loader) readMeanings(o *owner) {
	for _, name := range schema.MeaningNames() {
		if n := o.node.Get(name); n != nil && !o.table.Constants {
			meanings[name].read(l, o, n, o.node.LineOf(name))
		}
	}
}
