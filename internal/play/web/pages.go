package web

import (
	"bytes"
	"embed"
	"html/template"
	"io/fs"
	"net/http"
	"path"
)

// policy allows the server's own files and calls, and no script or style within a page.
const policy = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"

var (
	//go:embed common
	common embed.FS
	//go:embed page.html
	pageTemplate string
)

// contentTypes are stated, since the system's own list can call a script plain text.
var contentTypes = map[string]string{
	".html": "text/html; charset=utf-8",
	".js":   "text/javascript; charset=utf-8",
	".css":  "text/css; charset=utf-8",
	".svg":  "image/svg+xml",
}

func withPolicy(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Security-Policy", policy)
		next.ServeHTTP(w, r)
	})
}

// mountPages gives each file a route of its own, so no path of a request is ever looked up as a file.
func (s *Server) mountPages(games []Game) error {
	page, err := template.New("").Parse(pageTemplate)
	if err != nil {
		return err
	}
	mountPage := func(at string, current Game) error {
		var html bytes.Buffer
		err := page.Execute(&html, struct {
			Game
			Games []Game
		}{current, games})
		s.Handle("GET "+at+"{$}", file(".html", html.Bytes()))
		return err
	}
	for _, game := range games {
		if err := mountPage("/"+game.Name+"/", game); err != nil {
			return err
		}
		if err := s.mountFiles("/"+game.Name+"/", game.Files, "page"); err != nil {
			return err
		}
	}
	if err := mountPage("/", Game{Title: "Playtest"}); err != nil {
		return err
	}
	return s.mountFiles("/common/", common, "common")
}

func (s *Server) mountFiles(at string, files fs.FS, folder string) error {
	entries, err := fs.ReadDir(files, folder)
	if err != nil {
		return err
	}
	for _, entry := range entries {
		data, err := fs.ReadFile(files, path.Join(folder, entry.Name()))
		if err != nil {
			return err
		}
		s.Handle("GET "+at+entry.Name(), file(path.Ext(entry.Name()), data))
	}
	return nil
}

func file(extension string, data []byte) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", contentTypes[extension])
		_, _ = w.Write(data) // the browser may have gone
	}
}
