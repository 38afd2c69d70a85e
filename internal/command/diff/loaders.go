package diff

import (
	"slices"

	"github.com/rulesheet/rulesheet/internal/base/message"
	"github.com/rulesheet/rulesheet/schema"
)

// lacksGo reports whether a project asks for code in other languages only.
func lacksGo(spec *schema.Spec) bool {
	hasGo := func(target *schema.Target) bool { return target.Go != nil && *target.Go != schema.GoSettings{} }
	return len(spec.Outputs) > 0 && spec.Go == schema.GoSettings{} && !slices.ContainsFunc(spec.Targets, hasGo)
}

// inFormat2 returns a build as its tables.bytes has it, whatever the project's `snapshot` says.
func inFormat2(b *schema.Build) *schema.Build {
	copied := *b
	copied.Spec = new(*b.Spec)
	copied.Spec.Snapshot = 2
	return &copied
}

// oversizedInts gives a reason for each column in which the old TypeScript has a number, and the new data an int past 2^53.
func oversizedInts(old, new *schema.Build) (reasons []string) {
	for _, t := range pairTables(old, new) {
		if t.Old == nil || t.New == nil {
			continue
		}
		earlier, _ := follow(t.Old.Table.Columns, t.New.Table.Columns, columnHistory)
		for _, column := range t.New.Table.Columns {
			if earlier[column] == nil {
				continue
			}
			numbers := map[*schema.Type]bool{}
			eachTypePair(earlier[column].Type, column.Type, func(was, is *schema.Type) {
				numbers[is] = numbers[is] || was.Kind == schema.KindInt && is.Kind == schema.KindInt && !was.BigInt
			})
			found := false
			t.New.Walk(column, func(_ *schema.Column, t *schema.Type) bool { return numbers[t.Plain()] }, func(part schema.Part) {
				if !found && part.Value.IsSet() && (part.Value.Int() > 1<<53 || part.Value.Int() < -1<<53) {
					found = true
					reasons = append(reasons, message.String("{value} at {place} is beyond 2^53, and its TypeScript has no bigint for {table}.{column}",
						part.Type.Text(part.Value), t.New.PartPlace(part.Row, column, part.Value), t.Name, column.Name))
				}
			})
		}
	}
	return reasons
}
