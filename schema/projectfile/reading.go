package projectfile

import (
	"path"
	"slices"
	"strconv"
	"strings"
	"time"
	_ "time/tzdata" // Windows, and small containers, have no zone files
	"unicode"

	"github.com/rulesheet/rulesheet/ingest"
	"github.com/rulesheet/rulesheet/internal/base/lazy"
	"github.com/rulesheet/rulesheet/internal/base/words"
	"github.com/rulesheet/rulesheet/schema"
	"github.com/rulesheet/rulesheet/schema/diag"
)

// reading lays the settings of a table, or of the file, over those that it inherits.
func (l *loader) reading(n *node, reading schema.Reading) schema.Reading {
	if given := n.Get("encoding"); given != nil {
		if reading.Encoding = given.Text; !ingest.KnownEncoding(given.Text) {
			l.fail(given.Line, "There is no encoding called %s.", code(given.Text)).offer(given.Text, "usual ones",
				[]string{"utf-8", "gb18030", "big5", "shift_jis", "euc-kr", "windows-1252", "windows-1251", "windows-1250"})
		}
	}
	if given := n.Get("delimiter"); given != nil {
		reading.Delimiter = l.delimiter(given)
	}
	if given := n.Get("decimal"); given != nil {
		reading.Decimal = given.Text[0]
	}
	if given := n.Get("dateOrder"); given != nil {
		reading.DateOrder = given.Text
	}
	if given := n.Get("timezone"); given != nil {
		reading.Zone = l.zone(given)
	}
	if given := n.Get("extraColumns"); given != nil {
		reading.ExtraColumns = map[string]diag.Severity{"warn": diag.Warning, "ignore": diag.Off, "error": diag.Error}[given.Text]
	}
	if given := n.Get("comment"); given != nil {
		reading.Comment = []string{}
		for _, mark := range given.Each() {
			if strings.TrimLeftFunc(mark.Text, unicode.IsSpace) != mark.Text {
				l.fail(mark.Line, "The comment mark %s starts with a space, so no cell would match it.", words.Quote(mark.Text)).hint("Take the space out.")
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
	if len(marks) != 1 || strings.ContainsAny(given.Text, "\"\r\n\x00\ufffd") || unicode.IsLetter(marks[0]) || unicode.IsDigit(marks[0]) {
		l.fail(given.Line, "%s cannot part the cells of a text sheet.", words.Quote(given.Text)).hint(`Give one sign, such as "," or ";", or the word tab.`)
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
		l.fail(given.Line, "The time zone cannot be Local: the data would differ from one machine to the next.").hint("Name the zone, such as Asia/Seoul.")
		return nil
	}
	zone, err := time.LoadLocation(given.Text)
	if err != nil || !zoneName().MatchString(given.Text) {
		common := []string{
			"UTC", "Asia/Seoul", "Asia/Shanghai", "Asia/Tokyo", "Asia/Taipei", "Asia/Singapore", "Asia/Kolkata", "Europe/Berlin", "Europe/London",
			"Europe/Paris", "Europe/Helsinki", "America/New_York", "America/Chicago", "America/Los_Angeles", "America/Sao_Paulo", "Australia/Sydney",
		}
		l.fail(given.Line, "There is no time zone called %s.", code(given.Text)).
			hint("%sGive a name such as Europe/Berlin, or an offset such as \"+09:00\".", words.DidYouMean(given.Text, common))
		return nil
	}
	return zone
}

var absolutePath = lazy.Regexp(`^(/|[A-Za-z]:/)`)

// relativePath returns a path with forward slashes, which works in any checkout.
func (l *loader) relativePath(given *node) string {
	if given == nil {
		return ""
	}
	slashed := strings.ReplaceAll(given.Text, `\`, "/")
	switch {
	case absolutePath().MatchString(slashed):
		l.fail(given.Line, "%s is an absolute path, which would work on one machine only.", words.Quote(given.Text)).
			hint("Write it relative to the project file.")
	case strings.Contains(slashed, "://"):
		l.fail(given.Line, "%s is a web address, and rulesheet fetches nothing.", words.Quote(given.Text)).
			hint("Save the file in the project, and give its path.")
	case strings.ContainsFunc(slashed, unicode.IsControl):
		l.fail(given.Line, "The path %s has a control character.", words.Quote(given.Text)).
			hint(`Use "/" between folders: in double quotes a backslash starts an escape.`)
	}
	return path.Clean(slashed)
}

var (
	// Both a file's name and a tab's may hold a "#", so the one that counts follows an extension.
	sourceWithSheet = lazy.Regexp(`(?i)^(.*?(?:\.(?:xl[a-z?]{1,2}|csv|tsv|txt|ods|numbers)|\*))#([^/]*)$`)
	textSheet       = lazy.Regexp(`(?i)\.(csv|tsv|txt)$`)
	workbook        = lazy.Regexp(`(?i)\.xls[xm]$`)
)

func (l *loader) sources(given *node) []schema.Source {
	var sources []schema.Source
	for _, item := range given.Each() {
		file, source := *item, schema.Source{Line: item.Line}
		parts := sourceWithSheet().FindStringSubmatch(item.Text)
		if parts != nil {
			file.Text, source.Sheet = parts[1], parts[2]
		}
		source.Path = l.relativePath(&file)
		switch {
		case parts != nil && textSheet().MatchString(source.Path):
			l.fail(item.Line, "%s names a tab, and a text sheet has none.", words.Quote(item.Text)).hint("Write %s.", words.Quote(source.Path))
		case parts != nil && source.Sheet == "":
			l.fail(item.Line, "%s names no tab after its #.", words.Quote(item.Text)).hint("Add the tab's name, or take out the #.")
		case slices.ContainsFunc(sources, func(s schema.Source) bool { return s.Path == source.Path && strings.EqualFold(s.Sheet, source.Sheet) }):
			l.fail(item.Line, "%s is listed twice.", words.Quote(item.Text)).hint("Keep one of the two.")
		}
		sources = append(sources, source)
	}
	return sources
}

// settable lists the codes of the checks on well-typed values.
var settable = []diag.Code{
	diag.Constraint, diag.Ref, diag.Path, diag.DuplicateKey, diag.Unique, diag.Assert, diag.UnusedRow,
	diag.PoolWeight, diag.PoolZero, diag.PoolCount, diag.PoolTotal, diag.PoolEmpty, diag.PoolCycle, diag.LadderStep, diag.LadderOrder,
	diag.BandsGap, diag.BandsOverlap, diag.BandsOrder, diag.ChainStep, diag.ChainStuck, diag.Pity, diag.Claim, diag.Unobtainable,
}

var readingCodes = []diag.Code{
	diag.Project, diag.Read, diag.Encoding, diag.Limit, diag.MissingColumn, diag.DuplicateColumn,
	diag.Required, diag.Type, diag.Precision, diag.CellError, diag.Formula,
}

func (l *loader) severities(n *node) map[diag.Code]diag.Severity {
	if n == nil {
		return nil
	}
	severities := map[diag.Code]diag.Severity{}
	for _, entry := range n.Entries {
		name, severity := diag.Code(entry.Key), diag.Severity(entry.Value.Text)
		switch {
		case name == diag.UnknownColumn:
			l.fail(entry.Line, "`severity` does not cover `unknown-column`.").hint("Set `extraColumns` to warn, ignore or error.")
		case slices.Contains(readingCodes, name):
			l.fail(entry.Line, "%s is always an error: it leaves data unread.", code(entry.Key)).hint("Take the setting out, and mend the sheets.")
		case !slices.Contains(settable, name):
			var names []string
			for _, c := range settable {
				names = append(names, string(c))
			}
			l.fail(entry.Line, "There is no check called %s.", code(entry.Key)).offer(entry.Key, "checks", names)
		case entry.Value.Bad:
		case !name.Lowerable() && severity != diag.Error:
			l.fail(entry.Line, "%s cannot be lowered, because generated code relies on it.", code(entry.Key)).
				hint("A baseline can excuse known faults in `check` while you mend them.")
		default:
			severities[name] = severity
		}
	}
	return severities
}
