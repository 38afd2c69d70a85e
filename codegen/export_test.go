package codegen_test

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v5"

	"github.com/rulesheet/rulesheet/codegen"
	"github.com/rulesheet/rulesheet/internal/testkit/testenv"
	"github.com/rulesheet/rulesheet/schema"
)

func jsonSchemas(t *testing.T, b *schema.Build) (whole []byte, each []codegen.File) {
	whole, err := codegen.JSONSchema(b)
	each, errEach := codegen.JSONSchemaFiles(b)
	err = errors.Join(err, errEach)
	if err != nil {
		t.Fatal(err)
	}
	return whole, each
}

func validate(t *testing.T, described, document []byte) error {
	compiled, err := jsonschema.CompileString("schema.json", string(described))
	if err != nil {
		t.Fatal(err)
	}
	d := json.NewDecoder(bytes.NewReader(document))
	d.UseNumber()
	var value any
	if err := d.Decode(&value); err != nil {
		t.Fatal(err)
	}
	return compiled.Validate(value)
}

func TestJSONSchemaDescribesTheJSON(t *testing.T) {
	sample := load(t, "testdata/sample", "")
	client := forTarget(load(t, unpack(t, "targets"), ""), "client")
	for _, b := range []*schema.Build{sample, load(t, unpack(t, "awkward"), ""), client} {
		whole, each := jsonSchemas(t, b)
		if err := validate(t, whole, exportJSON(t, b)); err != nil {
			t.Error(err)
		}
		for i, file := range codegen.JSONFiles(b) {
			if err := validate(t, each[i].Data, file.Data); err != nil {
				t.Errorf("%s: %v", file.Name, err)
			}
		}
	}
	whole, _ := jsonSchemas(t, sample)
	for old, changed := range map[string]string{
		`"epic"`: `"mythic"`, `"max_level":60`: `"max_level":"60"`, `"flag":true,`: ``, `"ids"`: `"x":1,"ids"`,
	} {
		if validate(t, whole, bytes.Replace(exportJSON(t, sample), []byte(old), []byte(changed), 1)) == nil {
			t.Errorf("%s passes for %s", changed, old)
		}
	}
}

// The export has quick ways of its own, which must agree with each type's.
func TestExportAgreesWithTheTypes(t *testing.T) {
	for _, b := range []*schema.Build{load(t, "testdata/sample", "event"), load(t, unpack(t, "awkward"), ""), wideBuild(t, 50, 0)} {
		for i, file := range codegen.JSONFiles(b) {
			for row := range b.Tables[i].Len() {
				if want := b.Tables[i].AppendJSON(nil, row); !bytes.Contains(file.Data, want) {
					t.Errorf("%s lacks %s", file.Name, want)
				}
			}
		}
	}
}

func TestFileNamesAreSafeOnEverySystem(t *testing.T) {
	file := "version: 1\ntables:\n"
	for _, name := range []string{"items", "Items", "con", "a: b*", "道具"} {
		file += "  '" + name + "': {source: t.csv, columns: {x: int}}\n"
	}
	var names []string
	for _, file := range codegen.JSONFiles(load(t, testenv.Folder(t, "-- rulesheet.yaml --\n"+file+"-- t.csv --\nx\n"), "")) {
		names = append(names, file.Name)
	}
	equal(t, names, []string{"items.json", "Items~2.json", "con~2.json", "a%3A%20b%2A.json", "道具.json"})
}

// everyOutput joins the names and bytes of all that can be made of a build.
func everyOutput(t *testing.T, b *schema.Build) string {
	whole, each := jsonSchemas(t, b)
	all := slices.Concat(whole, exportJSON(t, b), snapshot(t, b))
	for _, file := range slices.Concat(each, codegen.JSONFiles(b),
		generate(t, b, codegen.GoOptions{Package: "p"}), generate(t, b, codegen.GoOptions{Package: "p", MostLiterals: 1})) {
		all = slices.Concat(all, []byte(file.Name), file.Data)
	}
	return string(all)
}

func TestNothingOfTheServersReachesTheClient(t *testing.T) {
	dir := unpack(t, "targets")
	b := load(t, dir, "")
	client, server := everyOutput(t, forTarget(b, "client")), everyOutput(t, forTarget(b, "server"))
	for _, mark := range []string{"secret", "Secret", "7654321", string(binary.AppendVarint(nil, 7654321))} {
		if strings.Contains(client, mark) || !strings.Contains(server, mark) {
			t.Errorf("%q is in the client's output, or not in the server's", mark)
		}
	}
	for _, kept := range []string{"SpareKept", "WhatInItems", "Loots []int64", "Maybe table.Optional[int64]"} {
		if !strings.Contains(strings.Join(strings.Fields(client), " "), kept) {
			t.Errorf("the client lacks %s", kept)
		}
	}
	if server != everyOutput(t, b) {
		t.Error("a target that gets everything differs from the whole project")
	}

	// Not even a digest may depend on what is left out.
	changed := strings.NewReplacer("7654321", "1", "secret", "hidden").Replace(testenv.Read(t, "testdata/targets.txtar"))
	if everyOutput(t, forTarget(load(t, testenv.Folder(t, changed), ""), "client")) != client {
		t.Error("the client's output depends on the server's tables")
	}
}
