package jsoncell_test

import (
	"encoding/json"
	"reflect"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/rulesheet/rulesheet/schema/internal/jsoncell"
)

// decode builds what encoding/json would, from the parts.
func decode(v jsoncell.Value) any {
	entries, members := []any{}, map[string]any{}
	switch text, _ := v.Text(); {
	case v.IsString():
		return text
	case v == "true", v == "false":
		return v == "true"
	case v == "null":
		return nil
	case !v.IsArray() && !v.IsObject():
		return json.Number(v)
	}
	for name, part := range v.Parts() {
		if v.IsArray() {
			entries = append(entries, decode(part))
		} else {
			key, _ := name.Text()
			members[key] = decode(part)
		}
	}
	if v.IsArray() {
		return entries
	}
	return members
}

func FuzzAgreesWithTheStandardLibrary(f *testing.F) {
	for _, seed := range []string{`[]`, `{ }`, `[1, [2e3,"],\"\\"], {"a:": null, "": [true]}]`, `"\ud83d\ude00"`, `[1,`, `{"a" 1}`} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		text = strings.TrimSpace(text)
		value, bad := jsoncell.Parse(text)
		if bad != nil || !utf8.ValidString(text) {
			return
		}
		var want any
		decoder := json.NewDecoder(strings.NewReader(text))
		decoder.UseNumber()
		if err := decoder.Decode(&want); err != nil || !reflect.DeepEqual(decode(value), want) {
			t.Errorf("%s gave %#v, want %#v (%v)", text, decode(value), want, err)
		}
	})
}
