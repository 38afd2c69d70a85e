package message_test

import (
	"go/ast"
	"go/constant"
	"go/types"
	"regexp"
	"strings"
	"testing"

	"golang.org/x/tools/go/packages"

	"github.com/rulesheet/rulesheet/internal/base/message"
	"github.com/rulesheet/rulesheet/internal/testkit/testenv"
)

var (
	escapes     = strings.NewReplacer("{{", "", "{?", "")
	placeholder = regexp.MustCompile(`\{@?[a-z][A-Za-z]*(:(quoted|code|grouped|capital|and|or|commas|[^{}:|]*\|[^{}:|]*))*\}`)
	printfVerb  = regexp.MustCompile(`%[sdvqw]\b`)
)

var loaded []*packages.Package

// source loads the module's packages once.
func source(t *testing.T) []*packages.Package {
	if loaded == nil {
		mode := packages.NeedName | packages.NeedImports | packages.NeedSyntax | packages.NeedTypes | packages.NeedTypesInfo
		found, err := packages.Load(&packages.Config{Mode: mode, Dir: testenv.Root(t)}, "./...")
		if err != nil || packages.PrintErrors(found) > 0 {
			t.Fatal("the source does not load:", err)
		}
		loaded = found
	}
	return loaded
}

// This is to messages what go vet is to Printf. It covers every function that takes a Template and then its arguments.
func TestEveryCallFitsItsTemplate(t *testing.T) {
	calls := 0
	for _, p := range source(t) {
		for _, file := range p.Syntax {
			for node := range ast.Preorder(file) {
				call, at := templateCall(p.TypesInfo, node)
				if call == nil {
					continue
				}
				calls++
				if misfit := misfitOf(p.TypesInfo, call.Args[at], len(call.Args)-at-1); misfit != "" {
					t.Errorf("%s: %s", p.Fset.Position(call.Pos()), misfit)
				}
			}
		}
	}
	if calls == 0 {
		t.Error("no message was found")
	}
}

// templateCall returns a call that gives a template and its arguments, and where the template is among them.
func templateCall(info *types.Info, node ast.Node) (*ast.CallExpr, int) {
	call, ok := node.(*ast.CallExpr)
	if !ok || call.Ellipsis.IsValid() {
		return nil, 0
	}
	signature, ok := info.TypeOf(call.Fun).(*types.Signature)
	if !ok || !signature.Variadic() || signature.Params().Len() < 2 {
		return nil, 0
	}
	at := signature.Params().Len() - 2
	if !strings.HasSuffix(signature.Params().At(at).Type().String(), "/message.Template") {
		return nil, 0
	}
	return call, at
}

func misfitOf(info *types.Info, template ast.Expr, given int) string {
	value := info.Types[template].Value
	if value == nil {
		return "the template is not a constant"
	}
	text := constant.StringVal(value)
	if strings.Contains(placeholder.ReplaceAllString(escapes.Replace(text), ""), "{") || printfVerb.MatchString(text) {
		return "a placeholder is malformed"
	}
	if names := message.Template(text).Names(); len(names) != given {
		return "the arguments do not match the names: " + strings.Join(names, ", ")
	}
	return ""
}
