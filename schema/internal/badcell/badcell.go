// Package badcell says why a cell has no value. Until [Complete] is given the cell, a
// problem's message calls it {@cell}, and its Value is just the text that is at fault.
package badcell

import (
	"github.com/rulesheet/rulesheet/internal/base/message"
	"github.com/rulesheet/rulesheet/internal/base/problem"
	"github.com/rulesheet/rulesheet/schema/diag"
)

// New returns a problem of type with the text that was found: a cell's, or a part's.
func New(found string, text, hint message.Text) *problem.Problem {
	return Coded(diag.Type, found, text, hint)
}

// Coded is New for a problem with another code.
func Coded(code diag.Code, found string, text, hint message.Text) *problem.Problem {
	return &problem.Problem{Code: code, Value: found, Message: text, Hint: hint}
}

// In says that a problem lies in a part of a cell. Such a cell is not blank, so its problem is one of type.
func In(part message.Text, p *problem.Problem) *problem.Problem {
	if p.Code == diag.Required {
		p.Code = diag.Type
	}
	if !p.Part.IsZero() {
		part = message.New("{inner} of {outer}", p.Part, part)
	}
	p.Part = part
	return p
}

// Complete gives a problem the whole text of its cell, and its column if it has one: "column price".
func Complete(p problem.Problem, whole string, column message.Text) problem.Problem {
	cell := message.New("{found:quoted}{? in {column}}", p.Value, column)
	switch {
	case p.Value == "" && p.Part.IsZero():
		cell = message.New("The cell{? in {column}}", column)
	case p.Value == "":
		cell = message.New("{part:capital} of {whole:quoted}{? in {column}}", p.Part, whole, column)
	case p.Value != whole && !p.Part.IsZero():
		cell = message.New("{found:quoted} ({part} of {whole:quoted}){? in {column}}", p.Value, p.Part, whole, column)
	}
	p.Message = p.Message.With("cell", cell)
	p.Value = whole
	p.Essential = true
	return p
}

// Blank is the problem of a cell that must be filled. Wanted, here and below, is such as "a whole number".
func Blank(wanted message.Text) *problem.Problem {
	return Coded(diag.Required, "",
		message.New("{@cell} is blank, but needs {wanted}.", wanted),
		message.New("Fill it in. If it may be blank, give it a `default` or end its type with ? in the project file."))
}

// IsNot is the problem of a text that is just not of the type.
func IsNot(wanted message.Text, found string, hint message.Text) *problem.Problem {
	return New(found, message.New("{@cell} is not {wanted}.", wanted), hint)
}
