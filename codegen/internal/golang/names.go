package golang

import (
	"go/token"
	"go/types"

	"github.com/rulesheet/rulesheet/codegen/internal/emit"
)

// universe holds Go's keywords and predeclared names.
func universe() *emit.Scope {
	names := types.Universe.Names()
	for t := token.BREAK; t.IsKeyword(); t++ {
		names = append(names, t.String())
	}
	return emit.NewScope(nil, names...)
}
