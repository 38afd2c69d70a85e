package rule_test

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
	"testing"

	"github.com/rulesheet/rulesheet/internal/testkit/testenv"
	"github.com/rulesheet/rulesheet/schema/diag"
	"github.com/rulesheet/rulesheet/schema/project"
)

func TestARemarkLeavesTheRuleInForce(t *testing.T) {
	for _, text := range []string{
		"n < 5 // positive", "n < 5 // must be > 0, and it's never 10", "n < 5 // levels 1 - 60", "n < 5 // 5 is the cap",
		"n < 5 // n and max", "n < 5 // 上限", "n < 5 //", "n < 5 // (gold)", "n < 5 // see https://example.com/a//b",
		"n > 0 // positive\n&& n < 5", "// small ones\nn < 5", "n < 5\n// || n == 7", `名称 == "剑" /* a */ && n < 5// small`,
		"n < 5 /* max // 2 */",
	} {
		if found := check(t, game, text); len(found) != 1 || found[0].Code != diag.Assert {
			t.Errorf("%s: got %v", text, found)
		}
	}
}

func TestACommentCannotSwallowPartOfARule(t *testing.T) {
	for text, lost := range map[string]string{
		"n <= 9 // 2": "2", "n <= 9//2": "2", "n <= max // row": "row", "n <= max\n  // (row + 1)": "(row + 1)",
		"n <= max // 2 // half": "2 // half", "n <= max // len(ids) and yes": "len(ids) and yes",
		"n <= max // 2 and typo": "2 and typo", "all(ids, # // 2 > 0)": "2 > 0)", `名称 == "剑" && n < max // 2` + "\n&& yes": "2",
		"n > 0 // it's positive && n < 5": "&& n < 5", "n > 0 // positive || typo": "|| typo",
		"n > 0 // whole and positive and n < 5 // small": "and n < 5 // small",
	} {
		_, err := project.Load(testenv.Folder(t, strings.Replace(game, "RULE", strconv.Quote(text), 1)), project.Options{})
		broken, _ := errors.AsType[*project.Error](err)
		if said := fmt.Sprint(err); broken == nil || !strings.Contains(said, "`//`") || !strings.Contains(said, strconv.Quote(lost)) {
			t.Errorf("%s: got %v", text, err)
		}
	}
	found := check(t, game, "n >= row // the base + max")
	if len(found) != 1 || found[0].Severity != diag.Warning || !strings.Contains(found[0].Message, `"+ max"`) {
		t.Errorf("got %v", found)
	}
}
