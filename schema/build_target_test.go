package schema_test

import (
	"reflect"
	"testing"

	"github.com/rulesheet/rulesheet/internal/testkit/testenv"
	"github.com/rulesheet/rulesheet/schema"
)

const withSecrets = `-- rulesheet.yaml --
version: 1
targets: {client: {}, server: {}}
enums: {kind: [item, secret]}
structs:
  prize: {secret: "ref<secrets>", count: int}
tables:
  secrets:
    source: secrets.csv
    only: [server]
    key: id
    columns: {id: int, weight: int}
    pool: {weight: weight}
  items:
    source: items.csv
    key: id
    unique: [[id, odds]]
    assert: [{that: odds > 0}]
    columns:
      id: int
      kind: kind
      odds: {type: int, only: [server], minimum: 1}
      exp: int
      secret: {type: "ref<secrets>", default: 1, wonFrom: secrets}
      prizes: {type: "list<prize>", default: "1:2"}
      tagged: {type: ref, by: kind, to: {item: items, secret: secrets}}
      detail: {type: union, by: kind, to: {item: null, secret: prize}}
    pool: {weight: odds, only: [server]}
    ladder: {step: id, threshold: exp}
-- secrets.csv --
id,weight
1,5
-- items.csv --
id,kind,odds,exp,secret,prizes,tagged,detail
1,secret,1,0,,,1,1:3
`

func TestATargetCannotReachWhatIsLeftOut(t *testing.T) {
	p := load(t, testenv.Folder(t, withSecrets))
	if len(p.Diagnostics) > 0 {
		t.Fatal(p.Diagnostics)
	}
	client := p.Build.ForTarget(p.Spec.Target("client")).Spec
	whole, kept := declarationsFrom(p.Spec), declarationsFrom(client)
	for pointer, name := range kept {
		if whole[pointer] != "" || name == "secrets" || name == "odds" {
			t.Errorf("the client reaches the whole project's %s", name)
		}
	}
	items := client.Table("items")
	if len(kept) != 10 || items.Ladder == nil {
		t.Errorf("the client has %v, and the ladder %v", kept, items.Ladder)
	}
	if prizes := items.Column("prizes"); prizes.Type.Text(*prizes.Default) != "1:2" {
		t.Errorf("the default is %s", prizes.Type.Text(*prizes.Default))
	}
}

// declarationsFrom names each table and column that any field, exported or not, leads to.
func declarationsFrom(spec *schema.Spec) map[uintptr]string {
	names := map[uintptr]string{}
	seen := map[[2]any]bool{}
	var visit func(reflect.Value)
	visit = func(v reflect.Value) {
		switch v.Kind() {
		case reflect.Pointer:
			id := [2]any{v.Type(), v.Pointer()}
			if v.IsNil() || seen[id] {
				return
			}
			seen[id] = true
			if v.Type() == reflect.TypeFor[*schema.Table]() || v.Type() == reflect.TypeFor[*schema.Column]() {
				names[v.Pointer()] = v.Elem().FieldByName("Name").String()
			}
			visit(v.Elem())
		case reflect.Interface:
			visit(v.Elem())
		case reflect.Struct:
			for _, field := range v.Fields() {
				visit(field)
			}
		case reflect.Slice, reflect.Array, reflect.Map:
			for key, element := range v.Seq2() {
				visit(key)
				visit(element)
			}
		default:
		}
	}
	visit(reflect.ValueOf(spec))
	return names
}
