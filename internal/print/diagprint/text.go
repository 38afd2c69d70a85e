package diagprint

import (
	"fmt"
	"strings"

	"github.com/rulesheet/rulesheet/internal/base/message"
	"github.com/rulesheet/rulesheet/internal/base/terminal"
	"github.com/rulesheet/rulesheet/internal/base/termtext"
	"github.com/rulesheet/rulesheet/internal/print/excerpt"
	"github.com/rulesheet/rulesheet/schema/diag"
)

// maxSeeAlso is how many related places are listed under a diagnostic.
const maxSeeAlso = 4

// textWriter writes a part's diagnostics for a person.
type textWriter struct {
	*strings.Builder
	palette terminal.Palette
	part    *Part
	// width is where lines are broken, or 0.
	width int
}

func (r *Report) text(palette terminal.Palette, width int) string {
	var out strings.Builder
	for _, part := range r.Parts {
		w := textWriter{&out, palette, &part, width}
		if label := r.label(&part); label != "" && len(part.Diagnostics) > 0 {
			fmt.Fprintf(w, "%s\n\n", palette.Paint(terminal.Bold, message.String("In {project}:", termtext.Safe(label))))
		}
		for _, item := range fold(part.Diagnostics, r.Unfolded) {
			w.diagnostic(item.Diagnostic)
			if len(item.rest) > 0 {
				w.paragraph(terminal.Bold, item.restText())
			}
		}
	}
	return termtext.ForLog(out.String() + r.summary(palette, width))
}

func (w textWriter) diagnostic(d *diag.Diagnostic) {
	heading := w.palette.Paint(severityStyle(d.Severity), excerpt.Heading(d))
	if d.File != "" {
		heading += " " + w.palette.Paint(terminal.Bold, termtext.Safe(placeInEdition(d)))
	}
	w.WriteString(heading + "\n")
	w.paragraph("", d.Message)
	sheet := excerpt.OfSheet(w.part.Project, d)
	if len(sheet.Rows) > 0 && sheet.Letters == nil {
		w.drawSource(sheet, d)
	} else if len(sheet.Rows) > 0 {
		w.drawSheet(sheet, d)
	} else if source := excerpt.OfSource(w.part.Source, d.Line); d.File == w.part.File && len(source.Rows) > 0 {
		w.drawSource(source, d)
	}
	var seeAlso []string
	for i, related := range sheet.Elsewhere {
		if i == maxSeeAlso {
			seeAlso = append(seeAlso, message.String("and {places:# more place|# more places}.", len(sheet.Elsewhere)-i))
			break
		}
		seeAlso = append(seeAlso, message.String("See {related}", excerpt.RelatedText(related, d.Place)))
	}
	w.paragraph("", strings.Join(seeAlso, "\n"))
	w.paragraph(terminal.Cyan, d.Hint)
}

// paragraph writes indented lines, then a blank one.
func (w textWriter) paragraph(style terminal.Style, text string) {
	if text == "" {
		return
	}
	for line := range strings.SplitSeq(termtext.Fill(termtext.SafeLines(text), w.width-2), "\n") {
		w.WriteString("  " + w.palette.Paint(style, line) + "\n")
	}
	w.WriteString("\n")
}

func severityStyle(severity diag.Severity) terminal.Style {
	if severity == diag.Warning {
		return terminal.Yellow
	}
	return terminal.Red
}

func placeInEdition(d *diag.Diagnostic) string {
	return message.String("{place}{? (edition {edition})}", d.Place, d.Edition)
}
