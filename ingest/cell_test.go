package ingest_test

import (
	"fmt"
	"strconv"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/rulesheet/rulesheet/ingest"
)

func formatted(stored, code string) parts {
	return workbookOf(`<row><c r="A1" s="1"><v>` + stored + `</v></c></row>`).format(code)
}

func TestFormats(t *testing.T) {
	for _, tt := range []struct{ stored, code, want string }{
		// The kind, Plain and Shown, then which of Percent, Grouped, HasDate and HasClock hold.
		{"0.30000000000000004", "General", "number|0.3|0.3|"},
		{"95040.000000000015", "id:0", "number|95040|95040|"},
		{"1.4999999999999999E-2", "@", "number|0.015|0.015|"},
		{"1234567890123456789", "id:0", "number|1234567890123460000|1234567890123456789|"},
		{"1E+21", "id:0", "number|1000000000000000000000|1000000000000000000000|"},
		{"-0.0", "id:0", "number|0|0|"},
		{"7", "000", "number|7|007|"},
		{"7", `"SKU-"000`, "number|7|SKU-007|"},
		{"7", `0" days"`, "number|7|7 days|"},
		{"7", `0\%`, "number|7|7%|"},
		{"7", ";;;", "number|7|7|"},
		{"7", "[Red]0.0_m", "number|7|7.0 |"},
		{"0.125", "0.0%", "number|0.125|12.5%|%"},
		{"100200", "id:3", "number|100200|100,200|,"},
		{"0.25", `[=0]"-";0%`, "number|0.25|25%|%"},
		{"0", `0%;-0%;"-"`, "number|0|-|%"},
		{"0.25", "[<1]0%;0", "number|0.25|25%|%"},
		{"25", "[<1]0%;0", "number|25|25|"},
		{"-0.25", "0;-0%", "number|-0.25|-25%|%"},
		{"100200", "[<1000]0;#,##0", "number|100200|100,200|,"},
		{"46085", `[=0]"never";yyyy-mm-dd`, "date|2026-03-04|2026-03-04|D"},
		{"0.5", "[<1]h:mm;0", "time|12:00:00|12:00|C"},
		{"5", "[<1]h:mm;0", "number|5|5|"},
		{"46085", "yyyy-mm-dd;@", "date|2026-03-04|2026-03-04|D"},
		{"0.5625", "id:55", "time|13:30:00|13:30:00|C"},
		{"0.5625", "id:56", "time|13:30:00|13:30:00|C"},
		{"46085", "id:56", "date|2026-03-04|2026-03-04|D"},
		{"1.5", `d"天"h"时"`, "time|36:00:00|1天12时|C"},
		{"46085.5", `d"日"h"时"`, "date|2026-03-04T12:00:00|4日12时|DC"},
		{"1200", "0.0E+00", "number|1200|1.2E+03|"},
		{"46085", "id:14", "date|2026-03-04|2026-03-04|D"},
		{"46085", "id:31", "date|2026-03-04|2026-03-04|D"},
		{"46085", `yyyy"年"m"月"d"日"`, "date|2026-03-04|2026年3月4日|D"},
		{"46030", "id:16", "date|2026-01-08|8-Jan|D"},
		{"46085.999999999", "yyyy-mm-dd hh:mm", "date|2026-03-05T00:00:00|2026-03-05 00:00|DC"},
		{"59", "id:14", "date|1900-02-28|1900-02-28|D"},
		{"60", "id:14", "date|60|60|D"},
		{"61", "id:14", "date|1900-03-01|1900-03-01|D"},
		{"3000000", "id:14", "date|3000000|3000000|D"},
		{"1.0625", "[h]:mm:ss", "time|25:30:00|25:30:00|C"},
		{"0.0625", "h:mm AM/PM", "time|01:30:00|1:30 AM|C"},
		{"1.7361111111111111E-5", "mm:ss.0", "time|00:00:01.5|00:01.5|C"},
	} {
		cell := formatted(tt.stored, tt.code).mustRead(t).Row(0).Cell(1)
		got := fmt.Sprintf("%s|%s|%s|", kindNames[cell.Kind], cell.Plain(), cell.Shown())
		for i, holds := range []bool{cell.Percent(), cell.Grouped(), cell.HasDate(), cell.HasClock()} {
			if holds {
				got += "%,DC"[i : i+1]
			}
		}
		if got != tt.want {
			t.Errorf("%s as %s: got %s, want %s", tt.stored, tt.code, got, tt.want)
		}
	}
}

func TestLookThatIsNotSure(t *testing.T) {
	for _, tt := range [][2]string{
		{"12", "[DBNum1][$-804]General"}, {"12", "id:5"}, {"-12", "id:37"}, {"12", `"$"* 0`}, {"12", "0.##"},
		{"12", `"item_"@`}, {"12", "[>100]0.0"}, {"-0.1", "0"}, {"0.3", "# ?/?"}, {"0.5", "0%%"},
	} {
		if cell := formatted(tt[0], tt[1]).mustRead(t).Row(0).Cell(1); cell.ShownIsSure() {
			t.Errorf("%s as %s is sure to be %s", tt[0], tt[1], cell.Shown())
		}
	}
}

func TestStylesInAlternateContent(t *testing.T) {
	either := func(choice, fallback string) string {
		return `<mc:AlternateContent><mc:Choice Requires="x">` + choice + `</mc:Choice><mc:Fallback>` + fallback +
			`</mc:Fallback></mc:AlternateContent>`
	}
	const plain, dated = `<xf numFmtId="0"/>`, `<xf numFmtId="164"/>`
	const code = `<numFmt numFmtId="164" formatCode="yyyy-mm-dd"/>`
	for _, styles := range []string{
		"<numFmts>" + code + "</numFmts><cellXfs>" + plain + either(plain, dated) + "</cellXfs>",
		"<numFmts>" + code + "</numFmts><cellXfs>" + either(plain, plain) + dated + "</cellXfs>",
		"<numFmts>" + either("", code) + "</numFmts><cellXfs>" + either(plain, plain+dated) + "</cellXfs>",
		"<numFmts>" + code + "</numFmts>" + either("<cellXfs>"+plain+plain+"</cellXfs>", "<cellXfs>"+plain+dated+"</cellXfs>"),
	} {
		book := formatted("46085", "").with(stylesPart, "<styleSheet>"+styles+"</styleSheet>")
		if got := listing(book.mustRead(t)); got != "A1 date 2026-03-04" {
			t.Errorf("%s gives %s", styles, got)
		}
	}
}

func TestDateSystem1904(t *testing.T) {
	cell := formatted("44623.25", "d/m/yyyy").setting(`<workbookPr date1904="true"/>`).mustRead(t).Row(0).Cell(1)
	if got, ok := cell.Time(); !ok || !got.Equal(time.Date(2026, 3, 4, 6, 0, 0, 0, time.UTC)) || cell.Shown() != "4/3/2026" {
		t.Errorf("got %v, shown as %s", got, cell.Shown())
	}
}

func TestElapsed(t *testing.T) {
	if got := formatted("41.712499999999999", "[h]:mm").mustRead(t).Row(0).Cell(1).Elapsed(); got != 1001*time.Hour+6*time.Minute {
		t.Error(got)
	}
}

func TestDigits(t *testing.T) {
	for stored, want := range map[string]int{"0.5": 1, "-120": 3, "999999999999999": 15, "9999999999999999": 16, "1.23E+17": 18} {
		if got := (ingest.Cell{Text: stored, Kind: ingest.Number}).Digits(); got != want {
			t.Errorf("%s has %d digits, want %d", stored, got, want)
		}
	}
}

func TestPlainNumberIsRoundedTo15Digits(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		stored := rapid.StringMatching(`-?[0-9]{1,18}(\.[0-9]{0,18})?(E-?[0-9])?`).Draw(t, "stored")
		value, _ := strconv.ParseFloat(stored, 64)
		rounded, _ := strconv.ParseFloat(fmt.Sprintf("%.15g", value), 64)
		want := strconv.FormatFloat(rounded, 'f', -1, 64)
		if got := (ingest.Cell{Text: stored, Kind: ingest.Number}).Plain(); got != want && (got != "0" || want != "-0") {
			t.Fatalf("got %s, want %s", got, want)
		}
	})
}

func TestReadingACellAllocatesNothing(t *testing.T) {
	row := formatted("12.50", "0.00").mustRead(t).Row(0)
	if allocs := testing.AllocsPerRun(10, func() { _ = row.Cell(1).Plain() }); allocs != 0 {
		t.Errorf("%v allocations", allocs)
	}
}
