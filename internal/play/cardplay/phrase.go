package cardplay

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/rulesheet/rulesheet/generated/carddata"
	"github.com/rulesheet/rulesheet/internal/base/words"
)

func resourceName(resource carddata.Resource) string { return capital(resource.String()) }

func signed(amount int64, resource carddata.Resource) string {
	return fmt.Sprintf("%+d %s", amount, resourceName(resource))
}

func count(n int64, noun string) string { return words.Count(int(n), noun) }

func times(n int64) string {
	switch n {
	case 1:
		return "once"
	case 2:
		return "twice"
	}
	return count(n, "time")
}

func bySide(side carddata.Side, you, opponent string) string {
	if side == carddata.SideOpponent {
		return opponent
	}
	return you
}

func article(noun string) string {
	if strings.IndexAny(noun, "AEIOUaeiou") == 0 {
		return "an " + noun
	}
	return "a " + noun
}

func capital(text string) string {
	first, size := utf8.DecodeRuneInString(text)
	return string(unicode.ToUpper(first)) + text[size:]
}
