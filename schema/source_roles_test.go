package schema_test

import (
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"

	"github.com/rulesheet/rulesheet/internal/base/lists"
	"github.com/rulesheet/rulesheet/internal/testkit/workload"
)

func TestAGlobPassesOverTabsThatHaveAnotherPurpose(t *testing.T) {
	// Each claim is true only of the rows that its edition should have.
	p := withWorkbook(t, `claims: "t.xlsx#claims"
editions:
  korea: {patch: {t: "t.xlsx#Korea"}, claims: "t.xlsx#odds_kr*"}
  japan: {patch: {t: "./t.xlsx#jp*"}, claims: "t.xlsx#odds_jp"}
tables:
  t: {source: "*.xlsx#*", key: id, columns: {id: string, w: int}, pool: {weight: w}}
`, func(book *excelize.File) {
		for tab, lines := range map[string]string{
			"Sheet1": "id,w coin,3", "more": "id,w gem,1", "korea": "id,w fan,4", "jp1": "id,w koi,5", "jp2": "id,w coin,4",
			"Claims": "table,outcome,chance t,gem,1/4", "odds_kr1": "table,outcome,chance t,gem,1/8",
			"odds_jp": "table,outcome,chance t,gem,1/10",
		} {
			rows := lists.Map(strings.Fields(lines), func(line string) []string { return strings.Split(line, ",") })
			if _, err := book.NewSheet(tab); err != nil || workload.Fill(book, tab, rows) != nil {
				t.Fatal("cannot write", tab)
			}
		}
	})
	const want = `{"id":"coin","w":3} {"id":"gem","w":1}`
	if got := strings.Join(strings.Fields(jsonOf(p.Build.Tables[0])), " "); got != want || len(p.Diagnostics) > 0 {
		t.Errorf("got %s, with %v", got, p.Diagnostics)
	}
}
