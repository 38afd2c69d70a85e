package pagetest_test

import (
	"strings"
	"testing"

	"github.com/rulesheet/rulesheet/internal/testkit/testenv"
	"github.com/rulesheet/rulesheet/schema"
)

func TestTheRulesTabStatesEachRule(t *testing.T) {
	page, p := openReport(t, testenv.Folder(t, testenv.Read(t, "testdata/rules.txtar")), "")
	page.atBothWidths(func() {
		page.visit(address("table", "quests", "tab", "columns"))
		// A message stands only under its heading, beside the rule.
		page.shows(".card:nth-child(2) th", "This must be true|The message if it is not|Set at")
		page.shows(".card:nth-child(2) td", "level < 60|The quest is out of reach.|rulesheet.yaml:47")
		for table, rules := range map[string][]string{
			"quests": {
				"Must be winnable from drops.", `Must be winnable from "crate" in drops, where level > 1.`,
				"Must be winnable from the group of drops that the row's box names.",
				"cost.itemref<items>Refers to the id of a row of items. Must be filled in. Must be winnable from a group of drops that quests.box names.",
				"cost.countintA whole number. Must be filled in. At least 1.", "At most 1d12h.", "Must be at most 3, or at least 10.",
				"Each row must be one where level is at least 1.", "Following after from row to row must never lead back.",
				"A row is left out if its on is blank.", `A row is left out if its on is "0".`,
				"A fault of the kind assert is only a warning.",
			},
			"items": {
				"Something must refer to each row.", "Players' saves hold the keys",
				"Each row where sells > 0 trades id for sells × items/gold.",
				"within reach of what play gives: drops/crate.",
			},
			"drops": {
				"The rows that agree in box are one group.", "may add up to at most 100; the rest is no drop.", "A draw is rolled 2 times.",
				"never pick an entry twice", "The amount is from least to most", "One of a prize is worth item.sells.",
				"Its odds must agree with any that are published for it in claims.csv.",
			},
			"levels": {
				"xp may stay the same", "Each rise must be at least as large", "The bands must cover every value from 0 up to 9.",
				"A failure ends the run.", "the pull in level always does.",
			},
			"texts": {"The text in en is translated in de."},
		} {
			page.visit(address("table", table, "tab", "columns"))
			text := page.text(".picked")
			for _, rule := range rules {
				if !strings.Contains(text, rule) {
					t.Errorf("the rules of %s lack %q:\n%s", table, rule, text)
				}
			}
			page.staysInside()
		}
	})
	// A new meaning must come here, and so get rules of its own.
	for _, name := range schema.MeaningNames() {
		stated := false
		for _, table := range p.Spec.Tables {
			for _, meaning := range table.Meanings() {
				if meaning.Name == name && !stated {
					page.visit(address("table", table.Name, "tab", "columns"))
					titles := page.eval("[...document.querySelectorAll('.card h2')].map(h => h.textContent.toLowerCase())")
					stated = strings.Contains(titles, name)
				}
			}
		}
		if !stated {
			t.Errorf("no table has the rules of %s", name)
		}
	}
}
