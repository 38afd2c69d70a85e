package report

import (
	"crypto/sha256"
	"embed"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/rulesheet/rulesheet/internal/base/atomicfile"
	"github.com/rulesheet/rulesheet/internal/base/lazy"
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
		text.Write(data)
	}
	return strings.ReplaceAll(text.String(), "\r\n", "\n")
}

// document returns a page that may run its own script and style, and reach nothing but its server, if it has one.
func document(connect, parts string) []byte {
	style := joined("page/*.css")
	// The scripts share one scope, and use one another only once started.
	script := "'use strict';\n" + joined("page/*.js") + "start();\n"
	policy := "default-src 'none'; script-src " + hashSource(script) + "; style-src " + hashSource(style) +
		"; img-src data:; connect-src " + connect + "; base-uri 'none'; form-action 'none'; require-trusted-types-for 'script'"
	filler := strings.NewReplacer("{policy}", policy, "{style}", style, "{script}", script, "{parts}", parts,
		"{language}", message.Tag(), "{noscript}", message.String("This page needs JavaScript."), "{catalogue}", catalogue(script))
	return []byte(filler.Replace(joined("page/index.html")))
}

var sayCall = lazy.Regexp(`\bsay\(\s*'([^'\\]*)'`)

// catalogue returns the translations of a script's templates as JSON. It is in the document, and not in a part, since
// the live page has things to say before its server answers.
func catalogue(script string) string {
	translated := map[message.Template]message.Template{}
	if language := message.Spoken(); language != nil {
		for _, call := range sayCall().FindAllStringSubmatch(script, -1) {
			translated[message.Template(call[1])] = language.Translate(message.Template(call[1]))
		}
	}
	data, _ := json.Marshal(translated) // strings cannot fail, and "<" is escaped
	return string(data)
}

func hashSource(text string) string {
	sum := sha256.Sum256([]byte(text))
	return "'sha256-" + base64.StdEncoding.EncodeToString(sum[:]) + "'"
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
