package header_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/rulesheet/rulesheet/internal/base/header"
)

func TestNormal(t *testing.T) {
	for _, text := range []string{"Max HP", "max_hp", "ＭＡＸ－ＨＰ", "\ufeffmax\u3000hp\u200b", "max−hp"} {
		if got := header.Normal(text); got != "maxhp" {
			t.Errorf("%q: got %q", text, got)
		}
	}
}

func TestNumbersRise(t *testing.T) {
	names := header.NewNames(nil)
	for i, text := range strings.Fields("Item10 item_2 Item02 Item3.count Items Item4x") {
		names.Add(text, i+1)
	}
	if got := names.Numbers(header.Declared{Name: "Item{n}"}, true); !slices.Equal(got, strings.Fields("2 02 3 10")) {
		t.Errorf("got %v", got)
	}
}
