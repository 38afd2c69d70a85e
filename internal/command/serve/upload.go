package serve

import (
	"encoding/json"
	"errors"
	"io"
	"net/http"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/rulesheet/rulesheet/ingest"
	"github.com/rulesheet/rulesheet/internal/base/lazy"
	"github.com/rulesheet/rulesheet/internal/base/lists"
	"github.com/rulesheet/rulesheet/internal/base/message"
	"github.com/rulesheet/rulesheet/internal/command/internal/overlay"
	"github.com/rulesheet/rulesheet/internal/command/report"
	"github.com/rulesheet/rulesheet/schema"
	"github.com/rulesheet/rulesheet/schema/project"
)

const (
	maxUpload     = 32 << 20
	uploadTimeout = 2 * time.Minute
)

// ask answers an upload that cannot be tried, or not until the user chooses which file it stands for.
func ask(text message.Text, choices ...string) ([]byte, error) {
	return json.Marshal(struct {
		Message string   `json:"message"`
		Choices []string `json:"choices,omitempty"`
	}{text.String(), choices})
}

// sendPreview checks the project as if an upload had replaced one of its sheets, which stays in memory.
func (s *Server) sendPreview(w http.ResponseWriter, r *http.Request) {
	select {
	case s.uploading <- struct{}{}:
		defer func() { <-s.uploading }()
	case <-r.Context().Done():
		return
	}
	data, err := readUpload(w, r)
	if _, isTooBig := errors.AsType[*http.MaxBytesError](err); isTooBig {
		refusal := message.String("The file is larger than {megabytes} MB, the most that can be tried here.", maxUpload>>20)
		http.Error(w, refusal, http.StatusRequestEntityTooLarge)
		return
	}
	if err == nil {
		data, err = s.preview(r.URL.Query().Get("name"), r.URL.Query().Get("as"), data)
	}
	if err != nil {
		http.Error(w, err.Error(), http.StatusBadRequest)
		return
	}
	send(w, "application/json", data)
}

func readUpload(w http.ResponseWriter, r *http.Request) ([]byte, error) {
	if r.ContentLength > maxUpload {
		return nil, &http.MaxBytesError{Limit: maxUpload}
	}
	control := http.NewResponseController(w)
	_ = control.SetReadDeadline(time.Now().Add(uploadTimeout)) // our connections all support it
	defer func() { _ = control.SetReadDeadline(time.Time{}) }()
	return io.ReadAll(http.MaxBytesReader(w, r.Body, maxUpload))
}

func (s *Server) preview(name, chosen string, data []byte) ([]byte, error) {
	before := s.current.Load().Project
	if before == nil {
		return ask(message.New("The project file has a mistake, so no sheet can be tried until that is fixed."))
	}
	choices := filesLike(before, name)
	if chosen == "" {
		chosen = likeliest(choices, name)
	}
	switch {
	case len(choices) == 0:
		return ask(message.New(
			"The project reads no file of this kind. Download it as the same kind as the sheet that it replaces: .xlsx or .csv."))
	case !slices.Contains(choices, chosen):
		return ask(message.New("Which of the project's files is this a new version of?"), choices...)
	}
	after, err := s.load(overlay.File{Files: schema.Disk{}, Path: before.Spec.Abs(chosen), Data: data})
	if err != nil {
		return ask(message.Verbatim(err.Error()))
	}
	return report.Preview(chosen, before, after)
}

// filesLike lists the project's workbooks for a workbook, and its text sheets for a text sheet.
func filesLike(p *project.Project, name string) (files []string) {
	isWorkbook := func(name string) bool { return strings.HasPrefix(strings.ToLower(path.Ext(name)), ".xls") }
	for _, file := range p.Files {
		relative, err := filepath.Rel(p.Spec.Dir, file)
		if err == nil && ingest.IsSheetFile(name) && ingest.IsSheetFile(filepath.Base(file)) && isWorkbook(file) == isWorkbook(name) {
			files = append(files, filepath.ToSlash(relative))
		}
	}
	return files
}

// downloadMarks matches what a browser or Google Sheets adds to a name: "Balance - drops (2)".
var downloadMarks = lazy.Regexp(`^.* - | ?\(\d+\)$`)

// likeliest returns the one file that has a download's name, or "".
func likeliest(files []string, name string) string {
	stem := func(file string) string { return strings.ToLower(strings.TrimSuffix(path.Base(file), path.Ext(file))) }
	for _, wanted := range []string{stem(name), downloadMarks().ReplaceAllString(stem(name), "")} {
		named := lists.Filter(files, func(file string) bool { return stem(file) == wanted })
		if len(named) == 1 {
			return named[0]
		}
	}
	return ""
}
