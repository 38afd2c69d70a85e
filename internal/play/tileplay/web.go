package tileplay

import (
	"embed"
	"net/http"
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

type (
	newCall struct {
		Stage int64 `json:"stage"`
		Loop  int64 `json:"loop"`
	}
	lookCall struct {
		ID string `json:"id"`
	}
	actCall struct {
		ID     string `json:"id"`
		Action string `json:"action"`
	}
)

func newPage(seed func() uint64, now func() time.Time) web.Game {
	mount := func(s *web.Server) error {
		holder, err := web.Follow(s, tiles.Rules.Name, tiledata.Embedded, tiledata.Load, func(tables *tiledata.Tables) error {
			_, err := tiles.New(tables, 0)
			return err
		})
		if err != nil {
			return err
		}
		var runs web.Store[*run]
		use := func(id string, do func(*run, time.Time) error) (a answer, err error) {
			err = runs.Use(id, func(r *run) error {
				at := now()
				if err := do(r, at); err != nil {
					return err
				}
				a = r.answer(id, at)
				return nil
			})
			return a, err
		}
		s.Handle("POST /tiles/new", web.Call(func(_ *http.Request, c newCall) (answer, error) {
			if min(c.Stage, c.Loop) < 0 || max(c.Stage, c.Loop) > maxStart {
				return answer{}, web.BadRequest(message.New("the stage and the loop must be from 0 to {most:grouped}", maxStart))
			}
			r, err := newRun(holder.Tables(), seed, c.Stage, c.Loop)
			if err != nil {
				return answer{}, err
			}
			return use(runs.Add(r), (*run).keepTime)
		}))
		s.Handle("POST /tiles/look", web.Call(func(_ *http.Request, c lookCall) (answer, error) {
			return use(c.ID, (*run).keepTime)
		}))
		s.Handle("POST /tiles/act", web.Call(func(_ *http.Request, c actCall) (answer, error) {
			return use(c.ID, func(r *run, at time.Time) error { return r.act(c.Action, at) })
		}))
		return nil
	}
	return web.Game{Name: tiles.Rules.Name, Title: "Tiles", Summary: Program.Summary(), Files: pageFiles, Mount: mount}
}
