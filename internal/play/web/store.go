package web

import (
	"crypto/rand"
	"net/http"
	"sync"
	"time"

	"github.com/rulesheet/rulesheet/internal/base/message"
)

const (
	// idleTime is how long a game is kept after it was last used.
	idleTime = 2 * time.Hour
	// maxGames is how many a store keeps. One more drops the one that has been idle longest.
	maxGames = 1000
)

// Store keeps games in progress, in memory, under ids that cannot be guessed. Its zero value is empty.
type Store[G any] struct {
	mu    sync.Mutex
	games map[string]*stored[G]
}

type stored[G any] struct {
	used time.Time // under the store's lock
	mu   sync.Mutex
	game G
}

// Add keeps a game, and returns its id.
func (s *Store[G]) Add(game G) string {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.games == nil {
		s.games = map[string]*stored[G]{}
	}
	idlest := ""
	for id, kept := range s.games {
		if time.Since(kept.used) > idleTime {
			delete(s.games, id)
		} else if idlest == "" || kept.used.Before(s.games[idlest].used) {
			idlest = id
		}
	}
	if len(s.games) >= maxGames {
		delete(s.games, idlest)
	}
	id := rand.Text()
	s.games[id] = &stored[G]{used: time.Now(), game: game}
	return id
}

// Use calls do with a game, which nothing else uses meanwhile. A game that is not there is a 404, GAME_NOT_FOUND.
func (s *Store[G]) Use(id string, do func(G) error) error {
	kept := s.touch(id)
	if kept == nil {
		why := message.New("this game is no longer kept; start a new one")
		return &Error{http.StatusNotFound, "GAME_NOT_FOUND", why}
	}
	kept.mu.Lock()
	defer kept.mu.Unlock()
	return do(kept.game)
}

func (s *Store[G]) touch(id string) *stored[G] {
	s.mu.Lock()
	defer s.mu.Unlock()
	kept := s.games[id]
	if kept == nil || time.Since(kept.used) > idleTime {
		delete(s.games, id)
		return nil
	}
	kept.used = time.Now()
	return kept
}
