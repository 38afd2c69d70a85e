package codegen

import (
	"bytes"
	"cmp"
	"encoding/json"

	"github.com/rulesheet/rulesheet/codegen/internal/emit"
	"github.com/rulesheet/rulesheet/schema"
)

const dialect = `{"$schema":"https://json-schema.org/draft/2020-12/schema",`

// JSONSchema returns the JSON Schema of what WriteJSON writes.
func JSONSchema(b *schema.Build) ([]byte, error) {
	var tables schema.Properties
	for _, t := range b.Spec.Tables {
		tables = append(tables, schema.Property{Name: t.Name, Schema: tableSchema(t)})
	}
	return schemaDocument(closedObject(schema.Properties{{Name: "tables", Schema: closedObject(tables)}}))
}

// JSONSchemaFiles returns the JSON Schema of each of JSONFiles.
func JSONSchemaFiles(b *schema.Build) (files []File, err error) {
	files = tableFiles(b, ".schema.json")
	for i, t := range b.Spec.Tables {
		files[i].Data, err = schemaDocument(tableSchema(t))
		if err != nil {
			return nil, err
		}
	}
	return files, nil
}

func tableSchema(t *schema.Table) *schema.JSONSchema {
	title := cmp.Or(t.RowName, emit.Pascal(t.Name)+"Row")
	if t.Constants {
		return schema.RecordSchema(title, t.Doc, t.Columns)
	}
	return &schema.JSONSchema{Description: t.Doc, Type: "array", Items: schema.RecordSchema(title, "", t.Columns)}
}

func closedObject(properties schema.Properties) *schema.JSONSchema {
	object := &schema.JSONSchema{Type: "object", Properties: properties, AdditionalProperties: &schema.JSONSchema{Never: true}}
	for _, property := range properties {
		object.Required = append(object.Required, property.Name)
	}
	return object
}

func schemaDocument(root *schema.JSONSchema) ([]byte, error) {
	compact, err := json.Marshal(root)
	if err != nil {
		return nil, err
	}
	var text bytes.Buffer
	err = json.Indent(&text, append([]byte(dialect), compact[1:]...), "", "  ")
	return append(text.Bytes(), '\n'), err
}
