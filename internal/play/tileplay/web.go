package tileplay

import (
	"embed"
	"time"

	"github.com/rulesheet/rulesheet/generated/tiledata"
	"github.com/rulesheet/rulesheet/internal/base/message"
	"github.com/rulesheet/rulesheet/internal/play/web"
	"github.com/rulesheet/rulesheet/rules/tiles"
)

//go:embed page
var pageFiles embed.FS

// Page is the game, for a browser.
var Page = newPage(web.NewSeed, time.Now)

// maxStart keeps a run's stage and loop exact in a browser's numbers.
const maxStart = 1_000_000_000

type newCall struct {
	Stage int64 `json:"stage"`
	Loop  int64 `json:"loop"`
}

func newPage(seed func() uint64, now func() time.Time) web.Game {
	mount := func(s *web.Server) error {
		holder, err := web.Follow(s, tiles.Rules.Name, tiledata.Embedded, tiledata.Load, tiles.New)
		if err != nil {
			return err
		}
		web.HandleSessions(s, tiles.Rules.Name, func(c newCall) (web.Session[answer], error) {
			if min(c.Stage, c.Loop) < 0 || max(c.Stage, c.Loop) > maxStart {
				return nil, web.BadRequest(message.New("the stage and the loop must be from 0 to {most:grouped}", maxStart))
			}
			return newRun(holder.Tables(), seed, now, c.Stage, c.Loop)
		})
		return nil
	}
	return web.Game{Name: tiles.Rules.Name, Title: "Tiles", Summary: Program.Summary(), Files: pageFiles, Mount: mount}
}
