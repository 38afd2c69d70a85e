package calc

import (
	"strings"

	"github.com/xuri/efp"
)

// node is an operand, or an operator or function with its arguments. The zero
// node is an argument that was left out.
type node struct {
	token efp.Token
	args  []*node
}

var precedence = map[string]int{
	"=": 1, "<>": 1, "<": 1, ">": 1, "<=": 1, ">=": 1, "&": 2, "+": 3, "-": 3, "*": 4, "/": 4, "^": 5,
}

// maxNesting is well above Excel's 64 levels of functions.
const maxNesting = 200

type parser struct {
	tokens []efp.Token
	depth  int
	failed bool
}

func parse(formula string) (tree *node, ok bool) {
	defer func() {
		if recover() != nil { // the tokenizer panics on some malformed formulas
			ok = false
		}
	}()
	if strings.Count(formula, `"`)%2 != 0 {
		return nil, false
	}
	tokenizer := efp.ExcelParser()
	p := parser{tokens: tokenizer.Parse(strings.TrimLeft(onOneLine(formula), "=+ "))}
	tree = p.expression(1)
	return tree, !p.failed && len(p.tokens) == 0
}

// onOneLine turns the line breaks and tabs that lay a formula out into spaces, which are all that the tokenizer knows.
func onOneLine(formula string) string {
	var quote rune
	return strings.Map(func(r rune) rune {
		switch {
		case r == quote:
			quote = 0
		case quote != 0:
		case r == '"', r == '\'':
			quote = r
		case r == '\n', r == '\r', r == '\t':
			return ' '
		}
		return r
	}, formula)
}

func (p *parser) peek() efp.Token {
	if p.failed || len(p.tokens) == 0 {
		return efp.Token{}
	}
	return p.tokens[0]
}

func (p *parser) take() efp.Token {
	token := p.peek()
	if token.TType == "" {
		p.failed = true
	} else {
		p.tokens = p.tokens[1:]
	}
	return token
}

func (p *parser) expression(weakest int) *node {
	left := p.operand()
	for p.peek().TType == efp.TokenTypeOperatorInfix && precedence[p.peek().TValue] >= weakest {
		operator := p.take()
		left = &node{operator, []*node{left, p.expression(precedence[operator.TValue] + 1)}}
	}
	return left
}

func (p *parser) operand() *node {
	p.depth++
	if p.depth > maxNesting {
		p.failed = true
	}
	defer func() { p.depth-- }()
	n := &node{token: p.take()}
	opens := n.token.TSubType == efp.TokenSubTypeStart
	switch {
	case n.token.TType == efp.TokenTypeOperatorPrefix && n.token.TValue == "-": // binds tighter than ^ in Excel
		n.args = []*node{p.operand()}
	case n.token.TType == efp.TokenTypeSubexpression && opens:
		n = p.expression(1)
		p.close()
	case n.token.TType == efp.TokenTypeFunction && opens:
		n.token.TValue = strings.TrimPrefix(strings.ToUpper(n.token.TValue), "_XLFN.")
		n.args = p.arguments()
	case n.token.TType != efp.TokenTypeOperand:
		p.failed = true
	}
	for p.peek().TType == efp.TokenTypeOperatorPostfix {
		n = &node{p.take(), []*node{n}}
	}
	return n
}

func (p *parser) arguments() (args []*node) {
	atEnd := func() bool { return p.peek().TSubType == efp.TokenSubTypeStop }
	atComma := func() bool { return p.peek().TType == efp.TokenTypeArgument }
	for more := !atEnd(); more; {
		if atEnd() || atComma() {
			args = append(args, &node{})
		} else {
			args = append(args, p.expression(1))
		}
		more = atComma()
		if more {
			p.take()
		}
	}
	p.close()
	return args
}

func (p *parser) close() {
	if p.take().TSubType != efp.TokenSubTypeStop {
		p.failed = true
	}
}
