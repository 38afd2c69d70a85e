// Package zh is the catalogue of Simplified Chinese. Only the rulesheet command links it.
package zh

import (
	"embed"
	"encoding/json"
	"io/fs"
	"sync"

	"github.com/rulesheet/rulesheet/internal/base/message"
)

// Each file maps English templates to Chinese ones, and is named for the package that says them.
//
//go:embed *.json
var files embed.FS

// Language reads the catalogue, when it is first asked for.
var Language = sync.OnceValue(func() *message.Language {
	language := &message.Language{Tag: "zh-Hans", Catalogue: map[message.Template]message.Template{}}
	// The files are in the program, and its tests prove them sound.
	names, _ := fs.Glob(files, "*.json")
	for _, name := range names {
		data, _ := files.ReadFile(name)
		_ = json.Unmarshal(data, &language.Catalogue)
	}
	return language
})
