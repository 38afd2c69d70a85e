package schema_test

import (
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/rulesheet/rulesheet/schema"
)

// A column with no role would be missed by targets, fingerprints, diffs and excerpts.
func TestEveryColumnOfAMeaningHasARole(t *testing.T) {
	for _, name := range schema.MeaningNames() {
		var table schema.Table
		pointer := reflect.ValueOf(&table).Elem().FieldByNameFunc(func(field string) bool { return strings.EqualFold(field, name) })
		pointer.Set(reflect.New(pointer.Type().Elem()))
		var want []string
		for field, value := range pointer.Elem().Fields() {
			column := &schema.Column{Name: field.Name}
			for _, filling := range []any{column, []*schema.Column{column}} {
				if field.Type == reflect.TypeOf(filling) {
					value.Set(reflect.ValueOf(filling))
					want = append(want, field.Name)
				}
			}
		}
		got := schema.Names(table.Meanings()[0].Columns())
		slices.Sort(got)
		slices.Sort(want)
		if len(want) == 0 || !slices.Equal(got, want) {
			t.Errorf("%s: the roles hold %v, want %v", name, got, want)
		}
	}
}
