// Package numfmt reads Excel's number formats, shows numbers in them, and says where spreadsheets would not agree.
//
// excelize shows them too, but is wrong in silence: it takes no notice of conditions,
// drops the text beside General, and rounds 1.005 down.
package numfmt

import (
	"slices"
	"strconv"
	"strings"
)

// Format is a number format.
type Format struct {
	// Sections are those for numbers. There is at least one.
	Sections []*Section
	// text is the section for texts, if it adds anything to them.
	text *Section
}

// Section is the part of a format between two semicolons.
type Section struct {
	Code                       string
	Date, Clock                bool
	Percent, Grouped, Fraction bool
	// DayCount marks a date that shows a day and a clock but no month, as a length of time is often formatted.
	DayCount bool

	tokens    []token
	condition *condition
	// unsure marks a section whose look depends on the region or the program.
	unsure bool
}

type condition struct {
	operator string
	limit    float64
}

func (c *condition) holds(x float64) bool {
	switch {
	case x < c.limit:
		return strings.Contains(c.operator, "<")
	case x > c.limit:
		return strings.Contains(c.operator, ">")
	}
	return strings.Contains(c.operator, "=")
}

// Parse reads a format's code.
func Parse(code string) *Format {
	f := &Format{Sections: split(code)}
	if last := len(f.Sections) - 1; last >= 3 || f.Sections[last].has(cellText) {
		last = min(last, 3)
		text := f.Sections[last]
		if slices.ContainsFunc(text.tokens, func(t token) bool { return t.role == literal && strings.TrimSpace(t.text) != "" }) {
			f.text = text
		}
		f.Sections = f.Sections[:last]
	}
	if len(f.Sections) == 0 {
		f.Sections = []*Section{{tokens: []token{{role: general}}, unsure: f.text != nil}}
	}
	// Programs differ on when a first section applies, if only a later one has a condition.
	if first := f.Sections[0]; first.condition == nil && f.isConditional() {
		first.unsure = true
	}
	return f
}

func (f *Format) isConditional() bool {
	return slices.ContainsFunc(f.Sections, func(s *Section) bool { return s.condition != nil })
}

// choose returns the section that shows a number, or nil, and whether that section leaves out the minus sign.
func (f *Format) choose(x float64) (_ *Section, unsigned bool) {
	last := len(f.Sections) - 1
	for i, s := range f.Sections {
		switch {
		case s.condition != nil:
			if s.condition.holds(x) {
				return s, s.condition.operator == "<" && s.condition.limit <= 0
			}
		case i == last:
			return s, i == 1
		case i == 0 && (x > 0 || x == 0 && last == 1), i == 1 && x < 0:
			return s, true
		}
	}
	return nil, false
}

// SectionOf returns the section that says what a number is: the one that shows it,
// unless that has only a dash or a word in its place.
func (f *Format) SectionOf(number string) *Section {
	if len(f.Sections) == 1 && f.Sections[0].condition == nil {
		return f.Sections[0]
	}
	x, _ := strconv.ParseFloat(number, 64)
	chosen, _ := f.choose(x)
	if chosen == nil {
		return &Section{}
	}
	if i := slices.IndexFunc(f.Sections, (*Section).showsValue); i >= 0 && !chosen.showsValue() {
		return f.Sections[i]
	}
	return chosen
}

// Show returns a number, which is written with no exponent, as the format shows it.
// A date or a time is left to showDate, which is given its section's code.
func (f *Format) Show(number string, showDate func(code string) string) (shown string, sure bool) {
	x, _ := strconv.ParseFloat(number, 64)
	s, unsigned := f.choose(x)
	switch {
	case s == nil:
		return number, false
	case s.Date || s.Clock:
		return showDate(s.Code), !s.unsure
	}
	d := &drawing{unsure: s.unsure}
	// LibreOffice takes [>0] before one other section for no condition, and so gives it 0 as well.
	d.doubt(x == 0 && len(f.Sections) == 2 && f.Sections[0].isFor(">", 0) && f.Sections[1].condition == nil)
	d.number(s, strings.TrimPrefix(number, "-"))
	shown, sure = d.finish()
	if x >= 0 || strings.TrimSpace(shown) == "" {
		return shown, sure
	}
	// Under conditions, each program has its own rules for the sign.
	sure = sure && (!f.isConditional() || s.isFor("<", 0) && (len(f.Sections) < 3 || f.Sections[1].isFor(">", 0)))
	if unsigned {
		return shown, sure && (d.nonZero || !s.showsValue())
	}
	return "-" + shown, sure && d.nonZero
}

// MayBeDate reports whether any section shows a date or a time.
func (f *Format) MayBeDate() bool {
	return slices.ContainsFunc(f.Sections, func(s *Section) bool { return s.Date || s.Clock })
}

// ChangesText reports whether the format shows a text with more than spaces around it, or something else in its place.
func (f *Format) ChangesText() bool { return f.text != nil }

// ShowText returns a text as the format shows it.
func (f *Format) ShowText(text string) (shown string, sure bool) {
	if f.text == nil {
		return text, true
	}
	// A word in place of every text hides the value.
	d := &drawing{unsure: f.text.unsure || !f.text.has(cellText)}
	for _, t := range f.text.tokens {
		if t.role == cellText {
			d.write(text)
		} else {
			d.other(t)
		}
	}
	return d.finish()
}

func (s *Section) isFor(operator string, limit float64) bool {
	return s.condition != nil && *s.condition == condition{operator, limit}
}

func (s *Section) has(r role) bool { return indexOf(s.tokens, r) < len(s.tokens) }

func (s *Section) showsValue() bool {
	// Accounting formats line a dash up with question marks.
	return s.Date || s.Clock || s.Fraction || s.has(general) ||
		slices.ContainsFunc(s.tokens, func(t token) bool { return t.role == digit && (t.text != "?" || s.Percent) })
}
