// Package web is the server of 'ruleplay serve': what every game's page needs, and none of any game.
//
// A game describes itself as a [Game]. Its Mount takes its tables from [Follow], and answers its
// page with [HandleSessions] or [Call]. Its scripts import the modules in common/.
package web

import (
	"context"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"net/http"
	"slices"
	"sync"
	"time"

	"github.com/rulesheet/rulesheet/internal/base/lists"
	"github.com/rulesheet/rulesheet/internal/base/message"
	"github.com/rulesheet/rulesheet/internal/base/site"
	"github.com/rulesheet/rulesheet/internal/base/termtext"
)

// DefaultAddress is where to listen, unless it is taken or another is asked for.
const DefaultAddress = "127.0.0.1:7421"

// Game is one game's part of the server, which is all under /NAME/.
type Game struct {
	Name, Title, Summary string
	// Files has a folder "page", with main.js, style.css and whatever they load.
	Files fs.FS
	// Mount adds its routes.
	Mount func(*Server) error
}

// Options are the command line's flags.
type Options struct {
	// Address is a host and a port, or empty. With no host it is on loopback.
	Address string
	// Hosts lists more names that browsers may know this machine by.
	Hosts []string
	// Database is the file that players are kept in, or empty to keep them in memory.
	Database string
	// Tables has the snapshot to follow for each game.
	Tables map[string]string
	// GM allows what a player must not do, such as skipping time.
	GM bool
	// Log is told of new tables, and of failures.
	Log io.Writer
}

// Check refuses tables that no game plays on.
func (o Options) Check(games []Game) error {
	names := lists.Map(games, func(game Game) string { return game.Name })
	for _, name := range slices.Sorted(maps.Keys(o.Tables)) {
		if !slices.Contains(names, name) {
			return message.Error("--tables names {name:quoted}, which is no game. Write {games:or} before the =", name, names)
		}
	}
	return nil
}

// Server serves the games.
type Server struct {
	Options
	routes  *http.ServeMux
	tasks   []func(context.Context)
	logging sync.Mutex
}

// Serve mounts the games, calls ready, and answers until the context ends.
func Serve(ctx context.Context, at *site.Site, options Options, games []Game, ready func()) error {
	s := &Server{Options: options, routes: http.NewServeMux()}
	err := s.mount(games)
	ctx, stop := context.WithCancel(ctx)
	var running sync.WaitGroup
	defer running.Wait()
	defer stop()
	if err != nil {
		stop() // the tasks still run, to close what was opened
	}
	for _, task := range s.tasks {
		running.Go(func() { task(ctx) })
	}
	if err != nil {
		return err
	}
	ready()
	return at.Serve(ctx, withPolicy(s.routes))
}

func (s *Server) mount(games []Game) error {
	for _, game := range games {
		if err := game.Mount(s); err != nil {
			return err
		}
	}
	return s.mountPages(games)
}

// Handle adds a route, as an http.ServeMux does. Only a page's path may end in a slash.
func (s *Server) Handle(pattern string, handler http.Handler) { s.routes.Handle(pattern, handler) }

// Go runs a task beside the server. Its context ends when the server stops, which then waits for it.
func (s *Server) Go(task func(context.Context)) { s.tasks = append(s.tasks, task) }

// Tell writes a line to the log.
func (s *Server) Tell(text message.Text) {
	s.logging.Lock()
	defer s.logging.Unlock()
	_, _ = fmt.Fprintf(s.Log, "%s  %s\n", time.Now().Format(time.TimeOnly), termtext.Safe(text.String()))
}
