package serve

import (
	"encoding/json"
	"errors"
	"fmt"
	"net/http"

	"github.com/rulesheet/rulesheet/internal/command/report"
)

// routes is all that is served. No path of a request is ever a path on the disk.
func (s *Server) routes() http.Handler {
	page := report.LivePage()
	mux := http.NewServeMux()
	mux.HandleFunc("GET /{$}", func(w http.ResponseWriter, _ *http.Request) { send(w, "text/html; charset=utf-8", page) })
	mux.HandleFunc("GET /events", s.sendEvents)
	mux.HandleFunc("GET /parts/{name...}", s.sendPart)
	mux.HandleFunc("POST /preview", s.sendPreview)
	return mux
}

func send(w http.ResponseWriter, contentType string, data []byte) {
	w.Header().Set("Content-Type", contentType)
	_, _ = w.Write(data) // the browser may have gone
}

// sendEvents names the current version, and then each new one.
func (s *Server) sendEvents(w http.ResponseWriter, r *http.Request) {
	w.Header().Set("Content-Type", "text/event-stream")
	for {
		current := s.current.Load()
		_, _ = fmt.Fprintf(w, "retry: 1000\ndata: %s\n\n", current.version)
		if http.NewResponseController(w).Flush() != nil {
			return
		}
		select {
		case <-current.outdated:
		case <-r.Context().Done():
			return
		}
	}
}

func (s *Server) sendPart(w http.ResponseWriter, r *http.Request) {
	current := s.current.Load()
	// The page must not mix two versions. It is about to hear of the new one.
	if version := r.URL.Query().Get("version"); version != "" && version != current.version {
		w.WriteHeader(http.StatusNoContent)
		return
	}
	// What the page has of an earlier version is left out, if that is still known here.
	var since *report.Report
	if r.URL.Query().Get("since") == current.earlierVersion {
		since = current.earlier
	}
	data, err := current.part(r.PathValue("name"), since)
	switch {
	case errors.Is(err, report.ErrNoPart):
		http.NotFound(w, r)
	case err != nil:
		http.Error(w, err.Error(), http.StatusInternalServerError)
	default:
		send(w, "application/json", data)
	}
}

func (s *state) part(name string, since *report.Report) ([]byte, error) {
	if name == filesPart {
		return json.Marshal(s.stamps)
	}
	return s.Part(name, since)
}
