package diagprint

import (
	"fmt"
	"strings"

	"github.com/rulesheet/rulesheet/internal/base/terminal"
	"github.com/rulesheet/rulesheet/internal/base/termtext"
	"github.com/rulesheet/rulesheet/internal/base/words"
	"github.com/rulesheet/rulesheet/schema/diag"
)

// maxSeeAlso is how many related places are listed under a diagnostic.
const maxSeeAlso = 4

// textWriter writes a part's diagnostics for a person.
type textWriter struct {
	*strings.Builder
	palette terminal.Palette
	part    *Part
}

func (r *Report) text(palette terminal.Palette) string {
	var out strings.Builder
	for _, part := range r.Parts {
		w := textWriter{&out, palette, &part}
		if label := r.label(&part); label != "" && len(part.Diagnostics) > 0 {
			fmt.Fprintf(w, "%s\n\n", palette.Paint(terminal.Bold, "In "+termtext.Safe(label)+":"))
		}
		for _, item := range fold(part.Diagnostics, r.Unfolded) {
			w.diagnostic(item.Diagnostic)
			if len(item.rest) > 0 {
				w.paragraph(terminal.Bold, item.restText())
			}
		}
	}
	return termtext.ForLog(out.String() + r.summary(palette))
}

func (w textWriter) diagnostic(d *diag.Diagnostic) {
	heading := w.palette.Paint(severityStyle(d.Severity), fmt.Sprintf("%s[%s]", d.Severity, d.Code))
	if d.File != "" {
		heading += " " + w.palette.Paint(terminal.Bold, termtext.Safe(d.String()+inEdition(d.Edition)))
	}
	w.WriteString(heading + "\n")
	w.paragraph("", d.Message)
	elsewhere := d.Related
	if excerpt := w.part.excerpt(d); excerpt != nil {
		w.WriteString(excerpt.draw(w.palette, severityStyle(d.Severity)) + "\n")
		elsewhere = excerpt.elsewhere
	} else if lines := w.projectLines(d); lines != "" {
		w.WriteString(lines + "\n")
	}
	var seeAlso []string
	for i, related := range elsewhere {
		if i == maxSeeAlso {
			seeAlso = append(seeAlso, "and "+words.Count(len(elsewhere)-i, "more place")+".")
			break
		}
		seeAlso = append(seeAlso, "See "+relatedText(related, d.Place))
	}
	w.paragraph("", strings.Join(seeAlso, "\n"))
	w.paragraph(terminal.Cyan, d.Hint)
}

// paragraph writes indented lines, then a blank one.
func (w textWriter) paragraph(style terminal.Style, text string) {
	if text == "" {
		return
	}
	for line := range strings.SplitSeq(text, "\n") {
		w.WriteString("  " + w.palette.Paint(style, termtext.Safe(line)) + "\n")
	}
	w.WriteString("\n")
}

func relatedText(related diag.Related, reader diag.Place) string {
	if related.Message == "" {
		return related.From(reader) + "."
	}
	return related.From(reader) + ": " + related.Message
}

func severityStyle(severity diag.Severity) terminal.Style {
	if severity == diag.Warning {
		return terminal.Yellow
	}
	return terminal.Red
}

func inEdition(edition string) string {
	if edition == "" {
		return ""
	}
	return " (edition " + edition + ")"
}
