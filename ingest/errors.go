package ingest

import (
	"github.com/rulesheet/rulesheet/internal/base/message"
	"github.com/rulesheet/rulesheet/internal/base/problem"
	"github.com/rulesheet/rulesheet/schema/diag"
)

var (
	repairHint = message.New("Open it in Excel and save it again, or restore it from version control.")
	retryHint  = message.New("If it is still being saved or synced, try again. Otherwise restore it from version control.")

	missingText = damaged("The workbook is damaged: a cell's text is missing from it.")
	invalidText = damaged("The workbook is damaged: its text is not UTF-8.")
)

func unreadable(text, hint message.Text) problem.Problem {
	return problem.Problem{Code: diag.Read, Message: text, Hint: hint}
}

func damaged(template message.Template, args ...any) problem.Problem {
	return unreadable(message.New(template, args...), repairHint)
}

func errorAt(place diag.Place, p problem.Problem) error {
	p.Place = place
	return p.Err()
}
