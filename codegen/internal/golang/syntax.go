package golang

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/dave/jennifer/jen"

	"github.com/rulesheet/rulesheet/codegen/internal/emit"
)

const randPath = "math/rand/v2"

// lib names something in the run-time library.
func (m *model) lib(name string) *jen.Statement { return jen.Qual(m.Library, name) }

// comment writes our own text, wrapped, and then a user's doc as a paragraph.
func comment(to *jen.Group, text, doc string) {
	lines := emit.Wrap(inert(text), 77)
	doc = strings.TrimSpace(doc)
	if doc != "" {
		if len(lines) > 0 {
			lines = append(lines, "")
		}
		for line := range strings.Lines(doc) {
			lines = append(lines, strings.TrimSpace(inert(line)))
		}
	}
	for _, line := range lines {
		// These would be read as a build constraint, or as another tool's mark.
		if strings.HasPrefix(line, "+build") || strings.HasPrefix(line, "Code generated") {
			line = strconv.Quote(line)
		}
		to.Comment(strings.TrimSpace("// " + line))
	}
}

// declare starts a declaration with its comment.
func declare(f *jen.File, format string, args ...any) {
	f.Line()
	comment(f.Group, fmt.Sprintf(format, args...), "")
}

// inert also breaks up what Go would take for a directive.
func inert(text string) string { return emit.Inert(strings.ReplaceAll(text, "//go:", "// go:")) }

// lines is a composite literal's braces, with an element on each line.
func lines(elements ...jen.Code) *jen.Statement {
	return jen.Custom(jen.Options{Open: "{", Close: "}", Separator: ",", Multi: true}, elements...)
}

// callLines is a call's parentheses, with an argument on each line.
func callLines(args ...jen.Code) *jen.Statement {
	return jen.Custom(jen.Options{Open: "(", Close: ")", Separator: ",", Multi: true}, args...)
}

// returning is a function's body on one line.
func returning(results ...jen.Code) *jen.Statement { return jen.Values(jen.Return(results...)) }

func keyed(name string, value jen.Code) *jen.Statement { return jen.Id(name).Op(":").Add(value) }

// number is an untyped constant.
func number(n int64) *jen.Statement { return jen.Id(strconv.FormatInt(n, 10)) }

func pointer(to string) *jen.Statement { return jen.Op("*").Id(to) }

// withOK is the results of a function that may find nothing.
func withOK(result jen.Code) *jen.Statement { return jen.Params(result, jen.Bool()) }

func sequence(of jen.Code) *jen.Statement { return jen.Qual("iter", "Seq").Types(of) }

// unlessError returns the results if err is set, after the statement if there is one.
func unlessError(statement jen.Code, results ...jen.Code) *jen.Statement {
	return jen.If(statement, jen.Err().Op("!=").Nil()).Block(jen.Return(results...))
}
