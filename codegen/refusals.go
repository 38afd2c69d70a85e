package codegen

import (
	"bytes"
	"errors"
	"slices"

	"github.com/rulesheet/rulesheet/codegen/internal/ir"
	"github.com/rulesheet/rulesheet/codegen/internal/wire"
	"github.com/rulesheet/rulesheet/codegen/table"
	"github.com/rulesheet/rulesheet/internal/base/message"
	"github.com/rulesheet/rulesheet/schema"
)

// Refusals returns the reasons why the package generated from one build would not load the snapshot of another.
// The builds may have errors: rows that could not be read are passed over.
func Refusals(program, data *schema.Build) ([]string, error) {
	was, is := ir.New(without(program, everyRow)), ir.New(without(data, everyRow))
	if was.Format == 1 || is.Format == 1 {
		return flatRefusals(was, is)
	}
	wanted, wantedErr := wire.Schema(was)
	given, givenErr := wire.Schema(is)
	if err := errors.Join(wantedErr, givenErr); err != nil || bytes.Equal(wanted, given) {
		return nil, err
	}
	snapshot, err := wire.EncodeDescribed(ir.New(without(data, hasBadCell)))
	if err != nil {
		return nil, err
	}
	var reasons []string
	for _, err := range table.NewSchema(string(wanted)).Check(snapshot.Snapshot(wire.Digest{})) {
		// The only damage is constants that have lost their one row above.
		if found, ok := errors.AsType[mismatch](err); ok {
			reasons = append(reasons, message.Printf(found.Reason()).String())
		}
	}
	return reasons, nil
}

// mismatch is a table.ErrMismatch. That library can import no catalogue, so it gives its reason in parts.
type mismatch interface {
	error
	Reason() (format string, args []any)
}

func flatRefusals(program, data *ir.Program) ([]string, error) {
	wanted, wantedErr := wire.Encode(program, nil)
	given, givenErr := wire.Encode(data, nil)
	if err := errors.Join(wantedErr, givenErr); err != nil || wanted.Schema == given.Schema {
		return nil, err
	}
	return []string{message.String("the schema has changed, and no change is allowed unless both versions have `snapshot: 2`")}, nil
}

// without returns a build that lacks some rows.
func without(b *schema.Build, dropped func(*schema.Rows, int) bool) *schema.Build {
	for _, rows := range b.Tables {
		var kept []int
		for row := range rows.Len() {
			if !dropped(rows, row) {
				kept = append(kept, row)
			}
		}
		if len(kept) < rows.Len() {
			b = b.Subset(rows.Table, kept)
		}
	}
	return b
}

func everyRow(*schema.Rows, int) bool { return true }

func hasBadCell(rows *schema.Rows, row int) bool {
	return slices.ContainsFunc(rows.Table.Columns, func(c *schema.Column) bool { return rows.At(row, c).IsBad() })
}
