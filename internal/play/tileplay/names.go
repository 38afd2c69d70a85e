package tileplay

import (
	"slices"
	"strings"

	"github.com/rulesheet/rulesheet/generated/tiledata"
	"github.com/rulesheet/rulesheet/internal/base/lists"
	"github.com/rulesheet/rulesheet/internal/base/message"
	"github.com/rulesheet/rulesheet/internal/play"
	"github.com/rulesheet/rulesheet/rules/engine"
	"github.com/rulesheet/rulesheet/rules/tiles"
)

// resolve reads "land chest" as "land 141". A number is always an id.
func resolve(game *tiles.Game, text string) (string, error) {
	typed := strings.Fields(text)
	if _, err := tiles.Parse(text); err == nil || len(typed) == 0 || !strings.EqualFold(typed[0], "land") {
		return text, nil
	}
	all, name := game.Tables().Tiles.All(), func(tile *tiledata.Tile) string { return tile.Name }
	var reason message.Text
	switch found := play.Named(all, name, typed[1:]); len(found) {
	case 1:
		return tiles.Land(found[0].ID).String(), nil
	case 0:
		reason = message.New("land takes a tile's id or its name: {names:or}", lists.Distinct(lists.Map(slices.Collect(all), name)))
	default:
		ids := lists.Map(found, func(tile *tiledata.Tile) int64 { return int64(tile.ID) })
		reason = message.New("several tiles are named {name}; give the id, {ids:or}", found[0].Name, ids)
	}
	return "", engine.ErrBadArgument.Because("%s", reason)
}
