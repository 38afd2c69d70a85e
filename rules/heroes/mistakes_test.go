package heroes_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/rulesheet/rulesheet/schema/diag"
	"github.com/rulesheet/rulesheet/schema/project"
)

const (
	heroTab    = "heroes.xlsx#Heroes"
	itemTab    = "heroes.xlsx#Items"
	packageTab = "heroes.xlsx#Packages"
	previewTab = "heroes.xlsx#TavernRank"
	configTab  = "heroes.xlsx#Config"
)

func TestSheetsAreClean(t *testing.T) {
	loaded, err := project.Load(".", project.Options{AllEditions: true})
	if err != nil {
		t.Fatal(err)
	}
	equal(t, "diagnostics", len(loaded.Diagnostics), 0)
}

// Each mistake is the only diagnostic, at the cell that the case returns.
func TestCrossTableMistakes(t *testing.T) {
	for name, c := range map[string]struct {
		code    diag.Code
		mistake func(draft) diag.Place
	}{
		"a preview shows a hero that only the other box drops": {diag.Unobtainable, func(d draft) diag.Place {
			return d.set(previewTab, "1", "typeData", "1012")
		}},
		"a preview shows a fragment of a sub-type that its box lacks": {diag.Unobtainable, func(d draft) diag.Place {
			return d.set(previewTab, "3", "typeData", "2012")
		}},
		"a preview shows what only the fixed first box gives": {diag.Unobtainable, func(d draft) diag.Place {
			d.set(packageTab, "900302", "typeData", "4001")
			return d.set(previewTab, "12", "typeData", "4001")
		}},
		"a previewed item leaves its sub-type": {diag.Unobtainable, func(d draft) diag.Place {
			d.set(itemTab, "2007", "subType", "19")
			return d.set(previewTab, "4", "typeData", "2007")
		}},
		"a listed hero loses the statue that was its only source": {diag.Unobtainable, func(d draft) diag.Place {
			d.set(heroTab, "1014", "exchange", "0")
			return d.set(heroTab, "1014", "getItem", "2014")
		}},
		"a hidden hero with no source is listed": {diag.Unobtainable, func(d draft) diag.Place {
			d.set(heroTab, "1099", "listDisplay", "0")
			return d.set(heroTab, "1099", "getItem", "2099")
		}},
		"a hero's statue drops nowhere": {diag.Unobtainable, func(d draft) diag.Place {
			return d.set(heroTab, "1014", "exchange", "2099")
		}},
		"an ITEM node holds a hero": {diag.Ref, func(d draft) diag.Place {
			return d.set(packageTab, "920101", "typeData", "1008")
		}},
		"a HERO node holds an item": {diag.Ref, func(d draft) diag.Place {
			return d.set(packageTab, "920201", "typeData", "2007")
		}},
		"a SUB_ITEM_TYPE node holds an item": {diag.Ref, func(d draft) diag.Place {
			return d.set(packageTab, "900106", "typeData", "5101")
		}},
		"a PACKAGE node holds a currency": {diag.Ref, func(d draft) diag.Place {
			return d.set(packageTab, "920103", "typeData", "101")
		}},
	} {
		t.Run(name, func(t *testing.T) {
			d := newDraft(t)
			place := c.mistake(d)
			found := d.check()
			if len(found) != 1 || found[0].Code != c.code || found[0].Place != place || found[0].Severity != diag.Error {
				t.Errorf("want one %s error at %s, got %+v", c.code, place, found)
			}
		})
	}
}

func TestSoundEditsPass(t *testing.T) {
	d := newDraft(t)
	// Yue Fei's statue now converts into the fragment of a hero that has no statue.
	d.set(heroTab, "1099", "listDisplay", "0")
	d.set(heroTab, "1099", "getItem", "2014")
	// Stone comes from a package that the silver box nests.
	d.set(previewTab, "5", "type", "CURRENCY")
	d.set(previewTab, "5", "typeData", "103")
	equal(t, "diagnostics", d.check(), nil)
}

func TestABoxThatPaysForItsKeyIsALoop(t *testing.T) {
	d := newDraft(t)
	d.set(packageTab, "900106", "type", "CURRENCY")
	d.set(packageTab, "900106", "typeData", "105")
	d.set(packageTab, "900106", "number", "1000000")
	found := d.check()
	loop := slices.IndexFunc(found, func(d diag.Diagnostic) bool { return d.Code == diag.ExchangeLoop })
	if loop < 0 || !strings.Contains(found[loop].Message, "buy 1 Silver Key (4001) for 100 Denar (105); ") {
		t.Errorf("got %v", found)
	}
}

// The box wins back more than the price of one key, which is what it costs, and less than that of the keys that it takes.
func TestABoxOfSeveralKeysCostsOneKeysPrice(t *testing.T) {
	isLoop := func(d diag.Diagnostic) bool { return d.Code == diag.ExchangeLoop }
	d := newDraft(t)
	d.set(configTab, "silverBoxOpenItemNum", "value", "1000")
	d.set(configTab, "goldBoxOpenItemNum", "value", "1000")
	equal(t, "diagnostics", d.check(), nil)

	d.set(packageTab, "900106", "type", "CURRENCY")
	d.set(packageTab, "900106", "typeData", "105")
	d.set(packageTab, "900106", "number", "20000")
	if found := d.check(); !slices.ContainsFunc(found, isLoop) {
		t.Errorf("got %v", found)
	}

	d.set(configTab, "goldBoxItemPackage", "value", "9001")
	if found := d.check(); !slices.ContainsFunc(found, mentions("takes several keys")) {
		t.Errorf("got %v", found)
	}
}

func TestAHitMustBeTheBestRarity(t *testing.T) {
	d := newDraft(t)
	d.set("banners.xlsx#Banners", "2", "rare", "2")
	if found := d.check(); !slices.ContainsFunc(found, mentions("worse than a miss")) {
		t.Errorf("got %+v", found)
	}
}

func TestTheShopsCurrencyMustBeTheDenar(t *testing.T) {
	d := newDraft(t)
	d.set("heroes.xlsx#Currencies", "104", "kind", "denar")
	d.set("heroes.xlsx#Currencies", "105", "kind", "gold")
	if found := d.check(); !slices.ContainsFunc(found, mentions("must be the denar")) {
		t.Errorf("got %+v", found)
	}
}

func mentions(text string) func(diag.Diagnostic) bool {
	return func(d diag.Diagnostic) bool { return strings.Contains(d.Message, text) }
}

func TestAssertsCatch(t *testing.T) {
	for _, c := range []struct{ source, key, header, text, message string }{
		{heroTab, "1001", "initStar", "4", "above its highest star"},
		{heroTab, "1001", "skill", "101|401", "never reaches"},
		{heroTab, "1005", "exchange", "2005", "different items"},
		{itemTab, "4001", "shopPrice", "", "need a shopPrice"},
		{packageTab, "920103", "number", "11", "at most 10 times"},
		{configTab, "goldBoxFirstReward", "value", "9201", "first gold box is fixed"},
		{configTab, "guideHeroStage", "value", "21", "one of the guide's steps"},
		{"banners.xlsx#Banners", "2", "end", "2026-02-01", "start before it ends"},
		{"banners.xlsx#Banners", "2", "floorRare", "2", "floorRare must be"},
		{"banners.xlsx#Prizes", "101", "typeData", "1008", "another rarity"},
		{"banners.xlsx#Prizes", "106", "typeData", "3002", "a hero's fragment"},
	} {
		d := newDraft(t)
		d.set(c.source, c.key, c.header, c.text)
		if found := d.check(); len(found) != 1 || found[0].Code != diag.Assert || !strings.Contains(found[0].Message, c.message) {
			t.Errorf("%+v: got %+v", c, found)
		}
	}
}
