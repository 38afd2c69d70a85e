package projectfile

import "slices"

// withoutRepeats returns a file that is valid if and only if this one is. It has
// each way of declaring a column once, which is most of the work in a large project.
func withoutRepeats(root *node) *node {
	seen := map[string]bool{}
	return replacing(root, "tables", func(tables node) node {
		tables.Entries = slices.Clone(tables.Entries)
		for i, table := range tables.Entries {
			tables.Entries[i].Value = replacing(table.Value, "columns", func(columns node) node {
				all := columns.Entries
				columns.Entries = nil
				for at, column := range all {
					// The first stays, since a table with none is not valid.
					if form := string(column.Value.AppendForm(nil)); at == 0 || !seen[form] {
						seen[form], columns.Entries = true, append(columns.Entries, column)
					}
				}
				return columns
			})
		}
		return tables
	})
}

// replacing returns a copy of a map in which one key's value is changed.
func replacing(n *node, key string, change func(node) node) *node {
	copied := *n
	copied.Entries = slices.Clone(n.Entries)
	if entry := copied.Entry(key); entry != nil {
		entry.Value = new(change(*entry.Value))
	}
	return &copied
}
