// Package heroserver is the heroes' protocol, over HTTP, and the page that speaks it.
package heroserver

import (
	"context"
	"embed"
	"net/http"
	"time"

	"github.com/rulesheet/rulesheet/codegen/table"
	"github.com/rulesheet/rulesheet/generated/herodata"
	"github.com/rulesheet/rulesheet/internal/base/message"
	"github.com/rulesheet/rulesheet/internal/play/heroserver/players"
	"github.com/rulesheet/rulesheet/internal/play/web"
	"github.com/rulesheet/rulesheet/rules/heroes"
)

//go:embed page
var files embed.FS

// Page is the game, for the server.
var Page = web.Game{
	Name:    "heroes",
	Title:   "Heroes",
	Summary: "Open the tavern's boxes, gather fragments, summon heroes and pull on banners.",
	Files:   files,
	Mount:   mount,
}

// sweepInterval is how often expired answers are deleted.
const sweepInterval = time.Hour

type server struct {
	*web.Server
	tables  *table.Holder[herodata.Tables]
	db      *players.DB
	calls   map[string]call
	streams streams
}

func mount(host *web.Server) (err error) {
	s := &server{Server: host, calls: callsByName(host.GM)}
	s.tables, err = web.Follow(host, "heroes", herodata.Embedded, herodata.Load, heroes.New)
	if err != nil {
		return err
	}
	s.db, err = players.Open(host.Database)
	if err != nil {
		return err
	}
	host.Go(s.keepDatabase)
	host.Handle("POST /heroes/rpc/{name}", http.HandlerFunc(s.serveCall))
	host.Handle("GET /heroes/push", http.HandlerFunc(s.servePushes))
	host.Handle("GET /heroes/catalog", http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		web.NewAnswer(newCatalog(s.tables.Tables(), host.GM), nil).Send(w)
	}))
	return nil
}

// keepDatabase sweeps the database until the server stops, and then closes it.
func (s *server) keepDatabase(ctx context.Context) {
	for ctx.Err() == nil {
		s.report(s.db.Do((*players.Tx).DropOldAnswers))
		select {
		case <-ctx.Done():
		case <-time.After(sweepInterval):
		}
	}
	s.report(s.db.Close())
}

func (s *server) report(err error) {
	if err != nil {
		s.Tell(message.New("the players' database has failed: {cause}", err))
	}
}
