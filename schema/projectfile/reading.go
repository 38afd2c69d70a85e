package projectfile

import (
	"cmp"
	"maps"
	"strconv"
	"strings"
	"time"
	_ "time/tzdata" // Windows, and small containers, have no zone files
	"unicode"

	"github.com/rulesheet/rulesheet/ingest"
	"github.com/rulesheet/rulesheet/internal/base/lazy"
	"github.com/rulesheet/rulesheet/internal/base/message"
	"github.com/rulesheet/rulesheet/schema"
	"github.com/rulesheet/rulesheet/schema/diag"
)

var (
	usualEncodings = []string{"utf-8", "gb18030", "big5", "shift_jis", "euc-kr", "windows-1252", "windows-1251", "windows-1250"}
	extraColumns   = map[string]diag.Severity{"warn": diag.Warning, "ignore": diag.Off, "error": diag.Error}
)

// withReading adds the settings that both the file and a table may have.
func withReading(known settings) settings {
	maps.Copy(known, settings{
		"encoding": text("The encoding of text sheets that are not Unicode.").
			like("gb18030", "shift_jis", "euc-kr", "windows-1252"),
		"delimiter": text("The character between a text sheet's cells, in quotes, or the word tab.").like(",", ";", "tab"),
		"decimal":   choice([]any{".", ","}, "The decimal mark of numbers that are typed as text, in quotes."),
		"dateOrder": choice([]any{"dmy", "mdy", "ymd"}, "The order of day, month and year in dates such as 03/04/2026."),
		"timezone":  text("The zone of dates and times that name none. The default is UTC.").like("UTC", "Asia/Seoul", "+09:00"),
		"comment": text("Rows that start with this mark, or one of a list, are skipped. The default is \"##\"; [] means none.").
			orList(text("")),
		"extraColumns": choice([]any{"warn", "ignore", "error"},
			"What to do about a column that is not declared. The default is warn."),
	})
	return known
}

// reading lays the settings of a table, or of the file, over those that it inherits.
func (l *loader) reading(n *node, reading schema.Reading) schema.Reading {
	reading.DateOrder = cmp.Or(n.Get("dateOrder").String(), reading.DateOrder)
	reading.ExtraColumns = cmp.Or(extraColumns[n.Get("extraColumns").String()], reading.ExtraColumns)
	if given := n.Get("encoding"); given != nil {
		reading.Encoding = given.Text
		if !ingest.KnownEncoding(given.Text) {
			l.fail(given.Line, "There is no encoding called {text}.", code(given.Text)).
				offer(given.Text, usualEncodings, "The usual ones are {names:and}.", usualEncodings)
		}
	}
	if given := n.Get("delimiter"); given != nil {
		reading.Delimiter = l.delimiter(given)
	}
	if given := n.Get("decimal"); given != nil {
		reading.Decimal = given.Text[0]
	}
	if given := n.Get("timezone"); given != nil {
		reading.Zone = l.zone(given)
	}
	if given := n.Get("comment"); given != nil {
		reading.Comment = []string{}
		for _, mark := range given.Each() {
			if strings.TrimLeftFunc(mark.Text, unicode.IsSpace) != mark.Text {
				l.fail(mark.Line, "The comment mark {mark:quoted} starts with a space, so no cell would match it.", mark.Text).
					hint("Take the space out.")
			}
			reading.Comment = append(reading.Comment, mark.Text)
		}
	}
	return reading
}

func (l *loader) delimiter(given *node) rune {
	if strings.EqualFold(given.Text, "tab") || given.Text == `\t` {
		return '\t'
	}
	marks := []rune(given.Text)
	if len(marks) != 1 || strings.ContainsAny(given.Text, "\"\r\n\x00\ufffd") || unicode.In(marks[0], unicode.L, unicode.Nd) {
		l.fail(given.Line, "{text:quoted} cannot part the cells of a text sheet.", given.Text).
			hint(`Give one sign, such as "," or ";", or the word tab.`)
	}
	return marks[0]
}

var (
	zoneOffset = lazy.Regexp(`^(?:UTC|GMT)?([-+])(\d{1,2})(?::?([0-5]\d))?$`)
	// Some systems would find a zone's file in any letter case; the others would not.
	zoneName = lazy.Regexp(`^[A-Z][\w+-]*(/[A-Z][\w+-]*)*$`)
)

func (l *loader) zone(given *node) *time.Location {
	if parts := zoneOffset().FindStringSubmatch(given.Text); parts != nil {
		hours, _ := strconv.Atoi(parts[1] + parts[2])
		minutes, _ := strconv.Atoi(parts[1] + parts[3])
		if hours >= -12 && hours <= 14 {
			return time.FixedZone(given.Text, hours*3600+minutes*60)
		}
	}
	if given.Text == "Local" {
		l.fail(given.Line, "The time zone cannot be Local: the data would differ from one machine to the next.").
			hint("Name the zone, such as Asia/Seoul.")
		return nil
	}
	zone, err := time.LoadLocation(given.Text)
	if err != nil || !zoneName().MatchString(given.Text) {
		common := []string{
			"UTC", "Asia/Seoul", "Asia/Shanghai", "Asia/Tokyo", "Asia/Taipei", "Asia/Singapore", "Asia/Kolkata",
			"Europe/Berlin", "Europe/London", "Europe/Paris", "Europe/Helsinki",
			"America/New_York", "America/Chicago", "America/Los_Angeles", "America/Sao_Paulo", "Australia/Sydney",
		}
		l.fail(given.Line, "There is no time zone called {text}.", code(given.Text)).Hint = message.Join(
			message.DidYouMean(given.Text, common), message.New(`Give a name such as Europe/Berlin, or an offset such as "+09:00".`))
		return nil
	}
	return zone
}
