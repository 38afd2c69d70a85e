package report_test

import (
	"strings"
	"testing"
)

func TestCellsShowTimesByTheSheetsClock(t *testing.T) {
	in := func(zone, start string) string {
		return `
-- rulesheet.yaml --
version: 1
timezone: ` + zone + `
structs:
  visit: {event: ref<events>, until: datetime}
tables:
  events: {source: events.csv, key: start, columns: {start: datetime}}
  visits:
    source: visits.csv
    timezone: UTC
    columns: {event: ref<events>, visit: {type: visit, fieldSep: ";"}}
-- events.csv --
start
` + start + `
-- visits.csv --
event,visit
2026-02-28 16:00,2026-02-28 16:00;2026-03-02 09:30
`
	}
	shanghai := load(t, in("Asia/Shanghai", "2026-03-01 00:00"))
	if got := part(t, shanghai, "table/0"); !strings.Contains(got, `"cells":["2026-03-01 00:00"]`) {
		t.Errorf("the events are %s", got)
	}
	// A ref reads as its target does.
	visits := part(t, shanghai, "table/1")
	for _, want := range []string{`"cells":["2026-03-01 00:00"]`, `[["2026-03-01 00:00",0],";","2026-03-02 09:30"]`} {
		if !strings.Contains(visits, want) {
			t.Errorf("the visits lack %s: %s", want, visits)
		}
	}
	// The same instant, by another clock.
	changes, err := load(t, in("Asia/Seoul", "2026-03-01 01:00")).Part("table/0", shanghai)
	if err != nil || !strings.Contains(string(changes), "2026-03-01 01:00") {
		t.Errorf("after a change of zone the page gets %s (%v)", changes, err)
	}
}
