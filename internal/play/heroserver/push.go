package heroserver

import (
	"encoding/json"
	"fmt"
	"net/http"
	"slices"
	"sync"
	"time"

	"github.com/rulesheet/rulesheet/generated/herodata"
	"github.com/rulesheet/rulesheet/internal/base/message"
	"github.com/rulesheet/rulesheet/internal/play/heroserver/players"
	"github.com/rulesheet/rulesheet/internal/play/web"
	"github.com/rulesheet/rulesheet/rules/heroes"
)

const (
	maxStreams = 16 // for one player
	// backlog is how many calls' events may wait for a stream. One that is further behind is ended.
	backlog = 256
	// heartbeat is how often a quiet stream is written to, and how long a write may take.
	heartbeat = 20 * time.Second
)

var errManyStreams = &web.Error{
	Status: http.StatusTooManyRequests, Code: "TOO_MANY_STREAMS",
	Message: message.New("this player has {limit} streams open; close one", maxStreams),
}

// stream has the events of one call at a time.
type stream chan []heroes.Event

// streams are those that are open, by player.
type streams struct {
	mu   sync.Mutex
	open map[int64][]stream
}

func (s *streams) add(player int64) (stream, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if len(s.open[player]) >= maxStreams {
		return nil, errManyStreams
	}
	if s.open == nil {
		s.open = map[int64][]stream{}
	}
	added := make(stream, backlog)
	s.open[player] = append(s.open[player], added)
	return added, nil
}

func (s *streams) remove(player int64, removed stream) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.open[player] = slices.DeleteFunc(s.open[player], func(other stream) bool { return other == removed })
	if len(s.open[player]) == 0 {
		delete(s.open, player)
	}
}

// push never waits for a reader.
func (s *streams) push(player int64, events []heroes.Event) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if len(events) == 0 || len(s.open[player]) == 0 {
		return
	}
	var kept []stream
	for _, to := range s.open[player] {
		select {
		case to <- events:
			kept = append(kept, to)
		default:
			close(to)
		}
	}
	s.open[player] = kept
}

func (s *server) servePushes(w http.ResponseWriter, r *http.Request) {
	var player *players.Player
	var calls stream
	err := s.db.Do(func(tx *players.Tx) (err error) {
		player, err = authorize(tx, r)
		return err
	})
	if err == nil {
		calls, err = s.streams.add(player.ID)
	}
	if err != nil {
		s.fail(w, err)
		return
	}
	defer s.streams.remove(player.ID, calls)
	w.Header().Set("Content-Type", "text/event-stream")
	control := http.NewResponseController(w)
	for text := []byte(": open\n\n"); ; {
		_ = control.SetWriteDeadline(time.Now().Add(heartbeat))
		_, _ = w.Write(text) // the flush has the same error
		if control.Flush() != nil {
			return
		}
		select {
		case events, isOpen := <-calls:
			if !isOpen {
				return
			}
			text = encodePushes(events)
		case <-time.After(heartbeat):
			text = []byte(":\n\n")
		case <-r.Context().Done():
			return
		}
	}
}

// heroInfo is the data of Hero_HeroInfo.
type heroInfo struct {
	Number     int                        `json:"number"`
	ID         herodata.HeroID            `json:"heroId"`
	Star       int64                      `json:"star"`
	Level      int64                      `json:"level"`
	SummonTime int64                      `json:"summonTime"`
	Skills     map[herodata.SkillID]int64 `json:"skills"`
	// Reason is there when the hero is new.
	Reason heroes.Reason `json:"reason,omitempty"`
}

func encodePushes(events []heroes.Event) (text []byte) {
	for _, e := range events {
		if hero := e.Info; hero != nil {
			info := heroInfo{heroes.ProtocolHeroInfo, e.Hero, hero.Star, hero.Level, hero.SummonTime, hero.Skills, e.Reason}
			text = appendPush(text, "Hero_HeroInfo", info)
		} else {
			text = appendPush(text, "Role_Event", e)
		}
	}
	return text
}

func appendPush[D any](text []byte, name string, data D) []byte {
	line, _ := json.Marshal(data) // numbers, and names that the engine gave
	return fmt.Appendf(text, "event: %s\ndata: %s\n\n", name, line)
}
