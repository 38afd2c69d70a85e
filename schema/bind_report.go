package schema

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/rulesheet/rulesheet/internal/base/header"
	"github.com/rulesheet/rulesheet/internal/base/lists"
	"github.com/rulesheet/rulesheet/internal/base/message"
	"github.com/rulesheet/rulesheet/internal/base/problem"
	"github.com/rulesheet/rulesheet/internal/base/words"
	"github.com/rulesheet/rulesheet/schema/diag"
)

// reportHeaders reports the headers that are missing, repeated or unknown. A column that lacks one is left unread.
func (b *binder) reportHeaders(names *matcher, isNeeded func(*Column) bool) {
	g := b.grid
	unclaimed := names.Unclaimed()
	wanted := lists.Map(names.missing, func(missing missingHeader) string { return missing.text })
	needed := lists.Filter(names.missing, func(missing missingHeader) bool { return isNeeded(missing.column) })
	if len(g.slots()) == 0 && len(names.faults) == 0 && len(needed) > 0 && len(wanted) > 1 {
		b.reportWrongSheet(needed, unclaimed)
		return
	}
	for _, missing := range needed {
		g.layouts[missing.column.Name] = nil
		b.reportMissing(missing, unclaimed)
	}
	for _, repeat := range names.repeats {
		g.layouts[repeat.column.Name] = nil
		p := g.repeated(repeat.column, repeat.later.Text, g.headerPlace(repeat.first.Slot), g.headerPlace(repeat.later.Slot))
		if !repeat.column.Spread && !strings.Contains(repeat.column.From, "{") {
			p.Hint = message.Join(p.Hint,
				message.New("If they are the parts of one list or struct, set `spread: true` on the column; `nth` picks one of them."))
		}
		b.report(p)
	}
	for _, fault := range names.faults {
		g.layouts[fault.column.Name] = nil
		fault.Place, fault.Column, fault.Value = g.headerPlace(fault.slot), fault.column.Name, g.slotHeader(fault.slot)
		b.report(fault.Problem)
	}
	for _, keyed := range names.keyed {
		b.readKeys(keyed)
	}
	if b.isPatch {
		wanted = headersOf(g.Table.Columns)
	}
	absent := headersOf(lists.Filter(g.Table.Columns, func(c *Column) bool { return c.Omissible && g.Layout(c) == nil }))
	for _, unknown := range unclaimed {
		b.reportUnknown(unknown, wanted, absent)
	}
}

// repeated is the problem of a column that is named twice.
func (g *Grid) repeated(column *Column, text string, first, later diag.Place) problem.Problem {
	return problem.Problem{
		Code: diag.DuplicateColumn, Place: later, Column: column.Name, Value: text,
		Message: message.New("{header:quoted} names the same {noun} as {first}, so there is no telling which is meant.",
			text, g.slotNoun(), first.From(later)),
		Hint:    message.New("Delete one of them, rename it, or start its name with # to make it a note."),
		Related: []problem.Related{{Message: message.New("first here"), Place: first}},
	}
}

// reportWrongSheet reports once a sheet that has none of the table's names.
func (b *binder) reportWrongSheet(missing []missingHeader, unclaimed []*header.Name) {
	g := b.grid
	hint := message.New("Is this the right sheet? If so, give it those names, or declare its own with `from`.")
	if b.namesNothing {
		hint = message.New("No row near the top names any of the table's columns. Is this the right sheet, and has it a row of names? If that is far down, set `headerRow`.")
	}
	b.report(problem.Problem{
		Code: diag.MissingColumn, Place: g.HeaderPlace(), Column: missing[0].column.Name, Value: missing[0].text,
		Message: message.New("The sheet has none of the names that {table} needs: {wanted:quoted:and}.{? It has {found:quoted:and}.}",
			g.Table.described(), lists.Map(missing, func(m missingHeader) string { return m.text }),
			lists.Map(unclaimed, func(name *header.Name) string { return name.Text })),
		Hint: hint,
	})
}

func (b *binder) reportMissing(missing missingHeader, unclaimed []*header.Name) {
	g := b.grid
	p := problem.Problem{
		Code: diag.MissingColumn, Place: g.HeaderPlace(), Column: missing.column.Name, Value: missing.text,
		Message: message.New("The sheet has no {noun} named {header:quoted}, which {table} needs.",
			g.slotNoun(), missing.text, g.Table.described()),
		Hint: message.New("Add it, even if it stays blank."),
	}
	if nth := missing.column.Nth; nth > 1 {
		p.Message = message.New("The sheet has {header:quoted} fewer than {nth} times, and {table} reads that one.",
			missing.text, nth, g.Table.described())
	}
	var others []string
	if b.affords(len(unclaimed)) {
		others = lists.Map(unclaimed, func(other *header.Name) string { return other.Text })
	}
	if nearest, ok := words.Nearest(missing.text, others); ok {
		at := g.headerPlace(unclaimed[slices.Index(others, nearest)].Slot)
		p.Hint = message.New("Is {similar:quoted} in {address} meant? Rename it.", nearest, at.Cell())
		p.Related = []problem.Related{{Message: message.New("a similar name"), Place: at}}
	}
	if b.namesDownTheSide(missing.text) {
		p.Hint = message.New("If the names run down a column, set `transpose: true` on the table.")
	}
	if line := missing.column.Line; line != 0 {
		p.Hint = message.Join(p.Hint,
			message.New("If the sheet is right, change the declaration at {place}; `from` gives a column another header.",
				b.spec.Place(line)))
	}
	b.report(p)
}

// namesDownTheSide reports whether a header that is missing stands under the sheet's first one.
func (b *binder) namesDownTheSide(missing string) bool {
	const depth = 200
	g := b.grid
	col, _ := firstFilled(g.upright.Row(g.header), 1)
	for i := g.header + 1; i < min(g.header+depth, g.upright.Len()) && col != 0 && !g.Table.Transpose; i++ {
		if header.Normal(g.upright.Row(i).Cell(col).Text) == header.Normal(missing) {
			return true
		}
	}
	return false
}

func (b *binder) reportUnknown(unknown *header.Name, wanted, absent []string) {
	severity := cmp.Or(b.grid.Table.Reading.ExtraColumns, diag.Warning)
	if b.isPatch {
		severity = diag.Error
	}
	// A column that may be absent is not missed, so a typo in its name would turn its checks off in silence.
	if _, near := words.Nearest(unknown.Text, absent); near {
		severity = diag.Error
	}
	if severity == diag.Off {
		return
	}
	b.add(problem.Problem{
		Code: diag.UnknownColumn, Severity: severity, Essential: b.isPatch,
		Place: b.grid.headerPlace(unknown.Slot), Column: unknown.Text, Value: unknown.Text,
		Message: message.New("The {noun} {header:quoted} is not declared for {table}, so its values are not read.",
			b.grid.slotNoun(), unknown.Text, b.grid.Table.described()),
		Hint: message.Join(b.didYouMean(unknown.Text, wanted),
			message.New("Declare it in the project file, or start its name with # to make it a note.")),
	})
}

// checkMergedHeaders reports values under the right-hand part of a merged header, which would be lost in silence.
func (b *binder) checkMergedHeaders(names *matcher, read map[int]bool) {
	g := b.grid
	for _, name := range names.All {
		unread := name.Slot
		for read[unread] && unread <= name.Slot+name.Span {
			unread++
		}
		if unread == name.Slot || unread > name.Slot+name.Span {
			continue
		}
		at, ok := b.firstValueIn(unread, name.Slot+name.Span)
		if !ok {
			continue
		}
		merged := g.headerPlace(name.Slot)
		p := problem.Problem{
			Code: diag.Read, Place: g.placeAt(at),
			Message: message.New("The header in {address} is merged across several columns, but only the first is read, so this value would be left out.",
				merged.Cell()),
			Hint:    message.New("Set `spread: true` on the column to read them all as a list or a struct. Or unmerge the header and name each column: Skill1, Skill2 for a list (with `from: Skill{{n}}`), or cost.item, cost.count for a struct."),
			Related: []problem.Related{{Message: message.New("the merged header"), Place: merged}},
		}
		if unread > name.Slot+1 {
			p.Message = message.New("The header in {address} is merged across more cells than its value has parts, so this one would be left out.",
				merged.Cell())
			p.Hint = message.New("Check that the values before it are in their places, and clear it.")
		}
		b.report(p)
	}
}

// checkBesideSpread reports values with no header next to a spread one, as a merged header leaves them when it is saved as text.
func (b *binder) checkBesideSpread(names *matcher) {
	g := b.grid
	for i, name := range names.All {
		left, right := name.Slot+name.Span+1, math.MaxInt
		if i+1 < len(names.All) {
			right = names.All[i+1].Slot - 1
		}
		if !names.spread[name] || !g.read[name.Slot] || left > right {
			continue
		}
		if at, ok := b.firstValueIn(left, right); ok && !g.broken[at.index] {
			b.report(problem.Problem{
				Code: diag.Read, Place: g.placeAt(at),
				Message: message.New("This value has no header, so it would be left out of {header:quoted} beside it.", name.Text),
				Hint:    message.New("Repeat the header over it: a text file does not keep merged cells. If it is a note, give it a header that starts with #."),
				Related: []problem.Related{{Message: message.New("the header"), Place: g.headerPlace(name.Slot)}},
			})
		}
	}
}

// checkMergedAcrossKeys reports a value that is merged across the columns of several keys. The others would pass for blank.
func (b *binder) checkMergedAcrossKeys(names *matcher) {
	g := b.grid
	isKeyed := map[int]bool{}
	for _, keyed := range names.keyed {
		for _, entry := range keyed.entries {
			isKeyed[entry.Parts[0].Slot] = g.read[entry.Parts[0].Slot]
		}
	}
	for _, merge := range g.upright.Merges {
		if merge.Right == merge.Left || !isKeyed[merge.Left] || !isKeyed[merge.Left+1] {
			continue
		}
		index, isStored := g.find(merge.Top)
		if _, isData := slices.BinarySearch(g.records, int32(index)); isStored && isData && g.hasOwn(int32(index), merge.Left) {
			b.report(problem.Problem{
				Code: diag.Read, Place: g.placeAt(address{index, merge.Left}),
				Message: message.New("The cell is merged across {first:quoted} and {second:quoted}, but would be read for the first alone.",
					g.slotHeader(merge.Left), g.slotHeader(merge.Left+1)),
				Hint: message.New("Unmerge it, and type the value under each header that it is meant for."),
			})
		}
	}
}

func (b *binder) firstValueIn(left, right int) (at address, ok bool) {
	g := b.grid
	for i := b.firstDataIndex(); i < g.upright.Len(); i++ {
		if col, _ := firstFilled(g.upright.Row(i), left); col != 0 && col <= right && b.isData(i) {
			return address{i, col}, true
		}
	}
	return at, false
}
