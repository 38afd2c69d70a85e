package web

import (
	"context"
	"io"
	"net/http"
	"path/filepath"
	"sync/atomic"
	"time"

	"github.com/rulesheet/rulesheet/codegen/table"
	"github.com/rulesheet/rulesheet/internal/base/message"
	"github.com/rulesheet/rulesheet/rules/engine"
)

// followInterval is how often a snapshot is looked at.
const followInterval = 100 * time.Millisecond

// tablesStatus is the answer to GET /tables/NAME, which common/tables.js shows.
type tablesStatus struct {
	Digest string `json:"digest"`
	// File is the snapshot's name, or empty for the tables that were compiled in.
	File string `json:"file"`
	// Problem is why the file as it is now was not taken.
	Problem string `json:"problem"`
}

// Follow returns a holder of the tables of that name: the embedded ones, or else the last good snapshot in
// the file that --tables gives. A game takes them once, as it starts. A snapshot is good if start can begin a game on it.
func Follow[T, G any, P interface {
	*T
	engine.Tables
}](
	s *Server, name string, embedded func() *T, load func(io.Reader) (*T, error), start func(*T, uint64) (G, error),
) (*table.Holder[T], error) {
	holder := table.NewHolder(embedded(), func(r io.Reader) (*T, error) {
		tables, err := load(r)
		if err == nil {
			_, err = start(tables, 0)
		}
		return tables, err
	})
	digest := func() string { return P(holder.Tables()).Digest() }
	var status atomic.Pointer[tablesStatus]
	s.Handle("GET /tables/"+name, http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		now := *status.Load()
		now.Digest = digest()
		NewAnswer(now, nil).Send(w)
	}))
	path, isFollowed := s.Tables[name]
	if !isFollowed {
		status.Store(&tablesStatus{})
		return holder, nil
	}
	if err := holder.ReloadFile(path); err != nil {
		return nil, message.Error("there are no tables for {game}: {cause}", name, err)
	}
	status.Store(&tablesStatus{Digest: digest(), File: filepath.Base(path)})
	s.Go(func(ctx context.Context) {
		holder.Follow(ctx, path, followInterval, func(err error) {
			now := tablesStatus{Digest: digest(), File: filepath.Base(path)}
			if err != nil {
				now.Problem = err.Error()
			}
			switch before := status.Swap(&now); {
			case err != nil:
				s.Tell(message.New("{game} keeps its tables: {cause}", name, err))
			case *before != now:
				s.Tell(message.New("{game} is now on tables {digest}", name, now.Digest[:8]))
			}
		})
	})
	return holder, nil
}
