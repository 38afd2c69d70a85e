package header_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/rulesheet/rulesheet/ingest"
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

func TestGuessPassesOverATitleAndSortsTheRowsBelow(t *testing.T) {
	const text = "Items,,\nid,name,price\nint,string,int\nNumber,Title,In gold\n1,Axe,5\n"
	book, err := ingest.Parse("t.csv", []byte(text), ingest.Options{})
	if err != nil {
		t.Fatal(err)
	}
	sheet, _ := book.Sheet("")
	types := func(text string) (isType, isNumber bool) { return text == "int" || text == "string", text == "int" }
	top := header.TopRows(sheet)
	at, err := header.Guess(top, types)
	rows := header.Around(top, at, types)
	got := []int{rows.Names.Number(), rows.Types.Number(), rows.Docs.Number(), rows.First}
	if err != nil || !slices.Equal(got, []int{2, 3, 4, 5}) {
		t.Errorf("got %v, %v", got, err)
	}
}
