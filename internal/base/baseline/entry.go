package baseline

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"strings"
	"unicode/utf8"

	"github.com/rulesheet/rulesheet/internal/base/message"
	"github.com/rulesheet/rulesheet/schema/diag"
)

// Fault says what is wrong in terms that outlive inserted and sorted rows.
type Fault struct {
	Table   string    `json:"table,omitempty"`
	Code    diag.Code `json:"code"`
	Column  string    `json:"column,omitempty"`
	Subject string    `json:"subject,omitempty"`
	Value   string    `json:"value,omitempty"`
	// File is set for a fault with no subject, such as a sheet that cannot be read.
	File string `json:"file,omitempty"`
}

// Entry excuses a fault some number of times.
type Entry struct {
	Fault
	// Edition is set for a fault that the plain build does not have.
	Edition string `json:"edition,omitempty"`
	Count   int    `json:"count"`
}

// FaultOf returns what a baseline knows a diagnostic by.
func FaultOf(d *diag.Diagnostic) Fault {
	fault := Fault{Table: d.Table, Code: d.Code, Column: storable(d.Column), Subject: storable(d.Subject), Value: storable(d.Value)}
	if d.Subject == "" && d.Sheet != "" {
		fault.File = storable(d.File + "#" + d.Sheet)
	} else if d.Subject == "" {
		fault.File = storable(d.File)
	}
	return fault
}

// maxStored is the most bytes of a text that an entry spells out.
const maxStored = 160

// storable keeps an entry short and valid UTF-8, with a digest to stand for whatever is lost.
func storable(text string) string {
	if len(text) <= maxStored && utf8.ValidString(text) {
		return text
	}
	digest := sha256.Sum256([]byte(text))
	return strings.ToValidUTF8(text[:min(len(text), maxStored)], "") + "…" + hex.EncodeToString(digest[:8])
}

// String describes the entry in a line: `ref in drops.item at "gold_box": "99"`.
func (e Entry) String() string {
	times := 0
	if e.Count > 1 {
		times = e.Count
	}
	return message.String(
		"{code}{? in {column}}{? at {subject:quoted}}{?: {value:quoted}}{?, edition {edition}}{?, {count:# time|# times}}",
		e.Code, strings.Trim(e.Table+"."+e.Column, "."), cmp.Or(e.Subject, e.File), e.Value, e.Edition, times)
}

func compareEntries(a, b Entry) int {
	return cmp.Or(
		cmp.Compare(a.Table, b.Table),
		cmp.Compare(a.Code, b.Code),
		cmp.Compare(a.Column, b.Column),
		cmp.Compare(a.Subject, b.Subject),
		cmp.Compare(a.Value, b.Value),
		cmp.Compare(a.File, b.File),
		cmp.Compare(a.Edition, b.Edition),
	)
}
