package projectfile

import (
	"github.com/rulesheet/rulesheet/internal/base/message"
	"github.com/rulesheet/rulesheet/schema"
)

var translationsMeaning = meaning{
	noun: message.New("the table's `translations`"),
	read: (*loader).readTranslations,
	shape: record("Each row is one text, with a column for each language. A language is named as its column is.", settings{
		"source": text("The column of the texts as they were first written."),
		"into":   texts("The columns of their translations."),
		"only":   onlyShape,
	}, "source", "into"),
}

var aText = requirement{
	needs: message.New("strings"), nullable: true,
	fits: func(t *schema.Type) bool { return t.Kind == schema.KindString },
}

func (l *loader) readTranslations(o *owner, n *node, line int) {
	l.checkDistinct(n, "source", "into")
	o.table.Translations = &schema.Translations{
		Source: l.columnFor(o, n, "source", aText),
		Into:   l.columnsFor(o, n, "into", aText),
		Only:   l.only(n.Get("only")), Line: line,
	}
	for _, c := range o.table.Translations.Into {
		if c.Fill {
			l.refuseStandIn(c, "fill")
		}
		if c.Default != nil && c.Default.Str() != "" {
			l.refuseStandIn(c, "default")
		}
	}
}

func (l *loader) refuseStandIn(c *schema.Column, setting string) {
	l.fail(l.members[c].node.LineOf(setting), "{setting} would pass for a translation wherever {column} has none.",
		code(setting), code(c.Name)).
		hint("Take it out, and make the type `string?`. A blank then falls back to the source.")
}
