package codegen

import (
	"path/filepath"

	"github.com/rulesheet/rulesheet/codegen/internal/csharp"
	"github.com/rulesheet/rulesheet/codegen/internal/emit"
	"github.com/rulesheet/rulesheet/codegen/internal/ir"
	"github.com/rulesheet/rulesheet/codegen/internal/lua"
	"github.com/rulesheet/rulesheet/codegen/internal/typescript"
	"github.com/rulesheet/rulesheet/codegen/internal/wire"
	"github.com/rulesheet/rulesheet/internal/base/message"
	"github.com/rulesheet/rulesheet/schema"
)

// backEnds has what writes each language's code and run-time library, by the name of its setting.
var backEnds = map[string]func(*ir.Program, emit.Options) ([]ir.File, error){
	"lua":        lua.Generate,
	"typescript": typescript.Generate,
	"csharp":     csharp.Generate,
}

// Folder returns the files of a C#, TypeScript or Lua folder for a build that has no errors:
// the code, its library, and the data as a snapshot in format 2.
func Folder(b *schema.Build, out schema.Output) ([]File, error) {
	generate := backEnds[out.Language]
	if generate == nil {
		return nil, message.Error("code cannot be generated in {language:quoted}", out.Language)
	}
	p := ir.New(b)
	p.Format, p.Digest = 2, valuesDigest(b)
	data, err := wire.EncodeDescribed(p)
	if err != nil {
		return nil, err
	}
	files, err := generate(p, emit.Options{Namespace: out.Namespace, Folder: filepath.Base(out.Out)})
	if err != nil {
		return nil, err
	}
	return append(exported(files), File{emit.DataName, data.Snapshot(p.Digest)}), nil
}
