package pagetest_test

import (
	"fmt"
	"testing"

	"github.com/rulesheet/rulesheet/internal/base/message"
)

func TestScriptsWordTemplatesAsGoDoes(t *testing.T) {
	const template = "{rows:# row|# rows}{? of {group:quoted}} in {names:commas}: {sum:grouped} {name:code}{?, {left:# is|# are} left}."
	page, _ := openReport(t, dungeon(t), "")
	for args, want := range map[string]string{
		`{rows: 1, group: '', names: ['a'], sum: 5, name: '$&', left: 0}`: message.String(
			template, 1, "", []string{"a"}, 5, "$&", 0),
		`{rows: 1200, group: '{sum}', names: ['a', 'b'], sum: 10050, name: 'x', left: 1}`: message.String(
			template, 1200, "{sum}", []string{"a", "b"}, 10050, "x", 1),
	} {
		if got := page.eval(fmt.Sprintf("say(%q, %s)", template, args)); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
	page.eval(`app.store.summary.catalogue = {'Checked {rows:# row|# rows} in {tables:# table|# tables}.': '{tables} 张表'}`)
	atBothWidths(t, func(_ *testing.T, width int) {
		page.resize(width).visit("")
		page.awaitText(".verdict", " 张表")
	})
	page.atBothWidths(func() { page.awaitText(".verdict", "No errors") })
}
