package cardplay

import (
	"embed"
	"net/http"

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
	lookCall struct {
		ID string `json:"id"`
	}
	actCall struct {
		ID     string `json:"id"`
		Action string `json:"action"`
	}
	tutorialCall struct {
		Name string `json:"name"`
	}
)

func newPage(seed func() uint64) web.Game {
	mount := func(s *web.Server) error {
		holder, err := web.Follow(s, cards.Rules.Name, carddata.Embedded, carddata.Load, func(tables *carddata.Tables) error {
			_, err := cards.New(tables, 0)
			return err
		})
		if err != nil {
			return err
		}
		var sittings web.Store[*sitting]
		use := func(id string, do func(*sitting) error) (a answer, err error) {
			err = sittings.Use(id, func(s *sitting) error {
				if err := do(s); err != nil {
					return err
				}
				a = s.answer()
				a.ID = id
				return nil
			})
			return a, err
		}
		s.Handle("POST /cards/new", web.Call(func(_ *http.Request, c newCall) (answer, error) {
			if c.Seat != 1 && c.Seat != 2 {
				return answer{}, web.BadRequest(message.New("the seat must be 1 or 2"))
			}
			seated, err := sit(holder.Tables(), seed(), c.Seat)
			if err != nil {
				return answer{}, err
			}
			return use(sittings.Add(seated), (*sitting).playOn)
		}))
		s.Handle("POST /cards/look", web.Call(func(_ *http.Request, c lookCall) (answer, error) {
			return use(c.ID, func(*sitting) error { return nil })
		}))
		s.Handle("POST /cards/act", web.Call(func(_ *http.Request, c actCall) (answer, error) {
			return use(c.ID, func(s *sitting) error { return s.act(c.Action) })
		}))
		s.Handle("POST /cards/tutorial", web.Call(func(_ *http.Request, c tutorialCall) (answer, error) {
			return teach(holder.Tables(), c.Name)
		}))
		return nil
	}
	return web.Game{Name: cards.Rules.Name, Title: "Cards", Summary: Program.Summary(), Files: pageFiles, Mount: mount}
}
