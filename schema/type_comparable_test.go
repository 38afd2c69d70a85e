package schema_test

import (
	"reflect"
	"testing"

	"github.com/rulesheet/rulesheet/schema"
)

func TestATypeCanBeComparedAsInEveryRelease(t *testing.T) {
	if !reflect.TypeFor[schema.Type]().Comparable() {
		t.Error("a field of Type is a map, a slice or a function, so programs that use == on one no longer compile")
	}
}
