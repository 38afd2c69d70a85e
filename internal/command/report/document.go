package report

import (
	"bytes"
	"crypto/sha256"
	"embed"
	"encoding/base64"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"sync"

	"github.com/rulesheet/rulesheet/internal/base/atomicfile"
	"github.com/rulesheet/rulesheet/internal/base/message"
	"github.com/rulesheet/rulesheet/internal/command/internal/samefile"
)

//go:embed page/index.html page/*.css page/*.js
var pageFiles embed.FS

// joined returns the page's files of one kind, in name order, with the line ends that a browser hashes.
func joined(pattern string) string {
	names, _ := fs.Glob(pageFiles, pattern) // the patterns are constants
	var text strings.Builder
	for _, name := range names {
		data, _ := pageFiles.ReadFile(name)
		text.Write(bytes.ReplaceAll(data, []byte("\r\n"), []byte("\n")))
	}
	return text.String()
}

var (
	style = sync.OnceValue(func() string { return joined("page/*.css") })
	// The scripts share one scope, and use one another only once started.
	script = sync.OnceValue(func() string { return "'use strict';\n" + joined("page/*.js") + "start();\n" })
)

// policy lets the page run its own script and style, and reach nothing but its server, if it has one.
func policy(connect string) string {
	hash := func(text string) string {
		sum := sha256.Sum256([]byte(text))
		return "'sha256-" + base64.StdEncoding.EncodeToString(sum[:]) + "'"
	}
	return "default-src 'none'; script-src " + hash(script()) + "; style-src " + hash(style()) +
		"; img-src data:; connect-src " + connect + "; base-uri 'none'; form-action 'none'; require-trusted-types-for 'script'"
}

func document(connect, parts string) []byte {
	filler := strings.NewReplacer("{policy}", policy(connect), "{style}", style(), "{script}", script(), "{parts}", parts)
	return []byte(filler.Replace(joined("page/index.html")))
}

// LivePage returns the page with no data, which it asks its server for.
func LivePage() []byte { return document("'self'", "") }

// HTML returns the page with all of its data.
func (r *Report) HTML() ([]byte, error) {
	var parts strings.Builder
	for _, part := range r.parts {
		data, err := part.encode()
		if err != nil {
			return nil, err
		}
		fmt.Fprintf(&parts, "<script type=\"application/json\" id=\"part:%s\">%s</script>\n", part.name, data)
	}
	return document("'none'", parts.String()), nil
}

// Write saves the page, but never over a sheet or another of the project's files.
func (r *Report) Write(path string) error {
	if samefile.IsSourceName(path) || samefile.IsInput(r.Project, path) || strings.HasSuffix(filepath.ToSlash(path), "/") {
		return message.Error("the report is a web page, and cannot go in {path}. Choose a name such as report.html", path)
	}
	page, err := r.HTML()
	if err == nil {
		err = os.MkdirAll(filepath.Dir(path), 0o777)
	}
	if err == nil {
		err = atomicfile.Write(path, page)
	}
	if err != nil {
		return message.Error("cannot write {path}: {cause}", path, err)
	}
	return nil
}
