package cardplay

import (
	"embed"

	"github.com/rulesheet/rulesheet/generated/carddata"
	"github.com/rulesheet/rulesheet/internal/base/message"
	"github.com/rulesheet/rulesheet/internal/play/web"
	"github.com/rulesheet/rulesheet/rules/cards"
)

//go:embed page
var pageFiles embed.FS

// Page is the game, for a browser.
var Page = newPage(web.NewSeed)

type (
	newCall struct {
		Seat cards.Seat `json:"seat"`
	}
	tutorialCall struct {
		Name string `json:"name"`
	}
)

func newPage(seed func() uint64) web.Game {
	mount := func(s *web.Server) error {
		holder, err := web.Follow(s, cards.Rules.Name, carddata.Embedded, carddata.Load, cards.New)
		if err != nil {
			return err
		}
		web.HandleSessions(s, cards.Rules.Name, func(c newCall) (web.Session[answer], error) {
			if c.Seat != 1 && c.Seat != 2 {
				return nil, web.BadRequest(message.New("the seat must be 1 or 2"))
			}
			started, err := newSession(holder.Tables(), seed(), c.Seat)
			if err != nil {
				return nil, err
			}
			return started, started.playOn()
		})
		s.Handle("POST /cards/tutorial", web.Call(func(c tutorialCall) (answer, error) {
			return playTutorial(holder.Tables(), c.Name)
		}))
		return nil
	}
	return web.Game{Name: cards.Rules.Name, Title: "Cards", Summary: Program.Summary(), Files: pageFiles, Mount: mount}
}
