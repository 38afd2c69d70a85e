package serve

import (
	"cmp"
	"encoding/json"
	"errors"
	"io"
	"net/http"
	"net/url"
	"path"
	"path/filepath"
	"slices"
	"strconv"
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

// trial is the answer to some uploads. It has a preview, unless none could be tried.
type trial struct {
	// choice is that of the last upload that was tried, or else of the last.
	choice
	Uploads []choice `json:"uploads"`
	*report.Preview
}

// choice says which of the project's files an upload stands for, and which it could. Message says why it is not tried.
type choice struct {
	File    string   `json:"file,omitempty"`
	Choices []string `json:"choices,omitempty"`
	Message string   `json:"message,omitempty"`
}

// upload is a downloaded sheet, and the file that the user says it stands for, or "".
type upload struct {
	name, as string
	data     []byte
}

// sendPreview checks the project as if uploads, which stay in memory, had replaced some of its sheets.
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
	var uploads []upload
	if err == nil {
		uploads, err = cutUploads(r.URL.Query(), data)
	}
	if err == nil {
		data, err = json.Marshal(s.try(uploads))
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

// cutUploads parts a body among the names in a query. Each has an "as", and all but the last need a "size".
func cutUploads(query url.Values, body []byte) (uploads []upload, err error) {
	names := lists.Padded(query["name"], max(1, len(query["name"])))
	chosen, sizes := lists.Padded(query["as"], len(names)), lists.Padded(query["size"], len(names))
	for i, name := range names {
		size := len(body)
		if i < len(names)-1 {
			size, err = strconv.Atoi(sizes[i])
		}
		if err != nil || size < 0 || size > len(body) {
			return nil, message.Error("the size of {name:quoted} is not that of its data", name)
		}
		uploads = append(uploads, upload{name, chosen[i], body[:size:size]})
		body = body[size:]
	}
	return uploads, nil
}

func (s *Server) try(uploads []upload) (t trial) {
	before := s.current.Load().Project
	if before == nil {
		t.Message = message.String("The project file has a mistake, so no sheet can be tried until that is fixed.")
		return t
	}
	t.Uploads = make([]choice, len(uploads))
	var files schema.Files = schema.Disk{}
	var replaced []string
	for i, u := range slices.Backward(uploads) {
		c := choose(before, u)
		if slices.Contains(replaced, c.File) {
			c.Message = message.String("This one is left out, as a later file stands for the same sheet.")
		} else if c.File != "" {
			replaced = append(replaced, c.File)
			files = overlay.File{Files: files, Path: before.Spec.Abs(c.File), Data: u.data}
		}
		t.Uploads[i] = c
		if i == len(uploads)-1 || t.File == "" && c.File != "" {
			t.choice = c
		}
	}
	if len(replaced) == 0 {
		return t
	}
	after, err := s.load(files)
	if err != nil {
		t.Message = err.Error()
		return t
	}
	t.Preview = report.NewPreview(replaced, before, after)
	return t
}

func choose(p *project.Project, u upload) choice {
	c := choice{Choices: filesLike(p, u.name)}
	file := cmp.Or(u.as, likeliest(c.Choices, u.name))
	switch {
	case len(c.Choices) == 0:
		c.Message = message.String(
			"The project reads no file of this kind. Download it as the same kind as the sheet that it replaces: .xlsx or .csv.")
	case !slices.Contains(c.Choices, file):
		c.Message = message.String("Which of the project's files is this a new version of?")
	default:
		c.File = file
	}
	return c
}

// filesLike lists the project's workbooks for a workbook, its text sheets for a text sheet, and its PO files for one of those.
func filesLike(p *project.Project, name string) (files []string) {
	isWorkbook := func(name string) bool { return strings.HasPrefix(strings.ToLower(path.Ext(name)), ".xls") }
	if languages := p.Spec.Languages; languages != nil && strings.EqualFold(path.Ext(name), ".po") {
		return lists.Map(languages.Others, languages.File)
	}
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
