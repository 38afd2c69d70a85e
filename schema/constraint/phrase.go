package constraint

import (
	"github.com/rulesheet/rulesheet/internal/base/lists"
	"github.com/rulesheet/rulesheet/internal/base/message"
)

// phrase says what a schema asks for, and is empty if that is nothing. Schemas nest freely, so phrases do too.
type phrase struct {
	text message.Text
	// statement marks one that names its subject: "kind is weapon". Others describe a value: "at least 5".
	statement bool
	// onlyBlank marks one that no filled cell satisfies.
	onlyBlank bool
}

func describe(template message.Template, args ...any) phrase {
	return phrase{text: message.New(template, args...)}
}

func state(template message.Template, args ...any) phrase {
	return phrase{text: message.New(template, args...), statement: true}
}

// Message returns the phrase as the description of a value.
func (p phrase) Message() message.Text {
	switch {
	case p.text.IsZero():
		return message.New("anything")
	case p.statement:
		return message.New("one where {statement}", p.text)
	}
	return p.text
}

// stated returns the phrase as a statement about the value at hand.
func (p phrase) stated() message.Text {
	if p.statement {
		return p.text
	}
	return message.New("it is {demand}", p)
}

func (c *clause) says() phrase {
	phrases := lists.Map(c.terms, func(t *term) phrase { return t.says })
	return join(phrases, both)
}

func both(first, second message.Text) message.Text {
	return message.New("{demand} and {other}", first, second)
}

func either(first, second message.Text) message.Text {
	return message.New("{demand}, or {other}", first, second)
}

// maxPhrase keeps the message about a large schema readable.
const maxPhrase = 400

func join(phrases []phrase, pair func(first, second message.Text) message.Text) (joined phrase) {
	phrases = lists.Filter(phrases, func(p phrase) bool { return !p.text.IsZero() })
	statement := lists.All(phrases, func(p phrase) bool { return p.statement })
	for i, p := range phrases {
		if !statement {
			p.text, p.statement = p.Message(), false
		}
		switch {
		case i == 0:
			joined = p
		case len(joined.text.Stored())+len(p.text.Stored()) > maxPhrase:
			return phrase{text: pair(joined.text, message.New("so on")), statement: statement}
		default:
			joined = phrase{text: pair(joined.text, p.text), statement: statement}
		}
	}
	return joined
}
