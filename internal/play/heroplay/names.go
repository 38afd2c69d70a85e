package heroplay

import (
	"errors"
	"iter"
	"strconv"
	"strings"

	"github.com/rulesheet/rulesheet/generated/herodata"
	"github.com/rulesheet/rulesheet/internal/base/lists"
	"github.com/rulesheet/rulesheet/internal/base/message"
	"github.com/rulesheet/rulesheet/internal/play"
	"github.com/rulesheet/rulesheet/rules/engine"
	"github.com/rulesheet/rulesheet/rules/heroes"
)

// naming is an action whose first argument is an id.
type naming struct {
	ids      func(tables *herodata.Tables, name []string) []int64
	hasCount bool // after the id
}

var namings = map[string]naming{
	"create":     {civilizationIDs, false},
	"summon":     {heroIDs, false},
	"exchange":   {heroIDs, true},
	"pull":       {bannerIDs, true},
	"gm hero":    {heroIDs, false},
	"gm restore": {heroIDs, false},
	"gm skills":  {heroIDs, false},
	"gm item":    {itemIDs, true},
}

// resolve reads "summon Hannibal" as "summon 1012". A number is always an id.
func resolve(game *heroes.Game, text string) (string, error) {
	_, err := heroes.Parse(text)
	refusal, isRefused := errors.AsType[*engine.Refusal](err)
	typed, verbWords := strings.Fields(text), 1
	if len(typed) > 0 && strings.EqualFold(typed[0], "gm") {
		verbWords = 2
	}
	if !isRefused || len(typed) <= verbWords {
		return text, nil
	}
	verb, name, count := strings.ToLower(strings.Join(typed[:verbWords], " ")), typed[verbWords:], ""
	how, ok := namings[verb]
	if last := len(name) - 1; how.hasCount && last > 0 && isNumber(name[last]) {
		name, count = name[:last], name[last]
	}
	if !ok || len(name) == 1 && isNumber(name[0]) {
		return text, nil
	}
	written := strings.Join(name, " ")
	switch ids := how.ids(game.Tables(), name); {
	case len(ids) == 1:
		return verb + " " + strconv.FormatInt(ids[0], 10) + " " + count, nil
	case len(ids) > 1:
		return "", refusal.Because("%s", message.New("several are named {name:quoted}; give the id, {ids:or}", written, ids))
	case isNumber(name[0]):
		return text, nil
	}
	return "", refusal.Because("%s", message.New("{name:quoted} is neither an id nor a name that {verb} takes", written, verb))
}

func isNumber(word string) bool { return strings.Trim(word, "+-.0123456789") == "" }

func idsOf[R any, K ~int64](rows iter.Seq[*R], typed []string, fields func(*R) (K, string)) []int64 {
	name := func(row *R) string {
		_, name := fields(row)
		return name
	}
	return lists.Map(play.Named(rows, name, typed), func(row *R) int64 {
		id, _ := fields(row)
		return int64(id)
	})
}

func heroIDs(t *herodata.Tables, name []string) []int64 {
	return idsOf(t.Heroes.All(), name, func(row *herodata.Hero) (herodata.HeroID, string) { return row.ID, row.Name })
}

func itemIDs(t *herodata.Tables, name []string) []int64 {
	return idsOf(t.Items.All(), name, func(row *herodata.Item) (herodata.ItemID, string) { return row.ID, row.Name })
}

func bannerIDs(t *herodata.Tables, name []string) []int64 {
	return idsOf(t.Banners.All(), name, func(row *herodata.Banner) (herodata.BannerID, string) { return row.ID, row.Name })
}

func civilizationIDs(t *herodata.Tables, name []string) []int64 {
	return idsOf(t.Civilizations.All(), name, func(row *herodata.Civilization) (herodata.CivilizationID, string) {
		return row.ID, row.Name
	})
}
