package codegen_test

import (
	"slices"

	"github.com/rulesheet/rulesheet/codegen/internal/ir"
	"github.com/rulesheet/rulesheet/internal/base/lists"
)

// operation is what a call does. Its arguments are those of call.by, then call.value, and then any that are named here.
type operation string

const (
	// opMembers gives ["NAME"=NUMBER,…] for call.enum.
	opMembers operation = "members"
	// opRows gives a list of all the rows in full. Constants are a list of one.
	opRows operation = "rows"
	// opNames gives a list of the values of the constants in Table.Names.
	opNames operation = "names"
	// opGet finds a row by its key, opOne by the unique call.index, and opAll finds rows by the declared call.index.
	opGet operation = "get"
	opOne operation = "one"
	opAll operation = "all"

	opLadderAt   operation = "ladderAt"
	opLadderNext operation = "ladderNext"
	opLadderStep operation = "ladderStep"
	opBandAt     operation = "bandAt"
	opBandsAllAt operation = "bandsAllAt"

	// opIn takes ROW "LANGUAGE", and gives that row's text. opLanguages gives a list of strings.
	opIn        operation = "in"
	opLanguages operation = "languages"

	// opRate takes PULL, and gives a banner's rate as a fraction in lowest terms, or null if there is no banner.
	opRate operation = "rate"

	// The rest take SEED1 SEED2 TIMES, make a Pcg, and draw from it so many times. They give null if there is no such pool,
	// chain or banner, and else a hash. That starts as 0, and to add n to it is hash = (hash*31 + n%1000000007) % 1000000007.

	// opOpen adds each win of an opening and then 0. A win is its row's position + 1, its count, and if the pool
	// has entries, each byte of the entry as it is written in a result.
	opOpen operation = "open"
	// opPick adds the win, or else 0.
	opPick operation = "pick"
	// opRun starts the chain again and again until it has made TIMES attempts, and leaves the last run unfinished. It adds
	// each attempt: its row's position + 1, 1 if it passed or else 0, and the next row's position + 1 or else 0.
	opRun operation = "run"
	// opTry adds the attempt at the step call.value, or 0 if there is no such step.
	opTry operation = "try"
	// opPull and opFeatured start from no misses or losses, and add 1 for a hit or else 0, and then the number to keep.
	opPull     operation = "pull"
	opFeatured operation = "featured"
)

// call is one use of a generated API. A driver has the code for each, and is given arguments when it runs.
type call struct {
	op    operation
	enum  *ir.Enum
	table *ir.Table
	index *ir.Index
	// by has the fields of the key, the index or the group. An argument has its field's type,
	// and may be null if that is nullable, but never for an index of one field.
	by []*ir.Field
	// value is the field of a ladder's threshold, a band's start or a step, or nil. Its argument is never null.
	// A step has the field's type. The others are plain numbers even if the field holds ids.
	value *ir.Field
}

func (c call) String() string {
	if c.enum != nil {
		return string(c.op) + " of " + c.enum.Name
	}
	return string(c.op) + " of " + c.table.Name
}

func callsOf(p *ir.Program) (calls []call) {
	for _, e := range p.Enums {
		calls = append(calls, call{op: opMembers, enum: e})
	}
	for _, t := range p.Tables {
		calls = append(calls, call{op: opRows, table: t})
		if t.Names != nil {
			calls = append(calls, call{op: opNames, table: t})
		}
		if t.Key != nil {
			calls = append(calls, call{op: opGet, table: t, by: t.Key})
		}
		for _, x := range t.Indexes {
			if x.Declared {
				calls = append(calls, call{op: opAll, table: t, index: x, by: x.Fields})
			}
			if slices.Contains(t.Unique, x) {
				calls = append(calls, call{op: opOne, table: t, index: x, by: x.Fields})
			}
		}
		for _, m := range t.Meanings {
			calls = append(calls, meaningCalls(t, m)...)
		}
	}
	return calls
}

func meaningCalls(t *ir.Table, m *ir.Meaning) []call {
	grouped := func(op operation, role string) call { return call{op: op, table: t, by: m.Group, value: m.Field(role)} }
	keyed := func(op operation) call { return call{op: op, table: t, by: t.Key} }
	switch {
	case m.Name == "pool":
		return []call{grouped(opOpen, ""), grouped(opPick, "")}
	case m.Name == "ladder":
		return []call{grouped(opLadderAt, "threshold"), grouped(opLadderNext, "threshold"), grouped(opLadderStep, "step")}
	case m.Name == "bands" && m.Settings["overlaps"] == "true":
		return []call{grouped(opBandsAllAt, "from")}
	case m.Name == "bands":
		return []call{grouped(opBandAt, "from")}
	case m.Name == "chain":
		return []call{grouped(opRun, ""), grouped(opTry, "step")}
	case m.Name == "pity" && m.Field("featured") != nil:
		return []call{keyed(opPull), keyed(opRate), keyed(opFeatured)}
	case m.Name == "pity":
		return []call{keyed(opPull), keyed(opRate)}
	case m.Name == "translations":
		return []call{{op: opLanguages, table: t}, {op: opIn, table: t}}
	}
	panic("the conformance suite has no calls for " + m.Name)
}

// follower is a method that follows a record's ref. It gives a row, rows, or a pool, which is written as the word pool.
// Where it finds nothing it gives null, or for rows an empty list.
type follower struct {
	field  *ir.Field
	target ir.Target
	// each says that the field is a list of refs, and the result a list of rows or pools.
	each bool
	// branch says that the ref has a `by` or several targets.
	branch bool
}

func (f follower) givesRows() bool {
	return f.target.Index != nil && !f.target.Pool && !slices.Contains(f.target.Table.Unique, f.target.Index)
}

func followersOf(r *ir.Record) (all []follower) {
	for _, f := range r.Fields {
		switch t := f.Type; {
		case t.Ref.Followable():
			all = append(all, lists.Map(t.Ref.Targets, func(to ir.Target) follower { return follower{f, to, false, !t.Ref.Single()} })...)
		case t.Kind == ir.KindList && t.Elem.Ref.Followable() && t.Elem.Ref.Single() && !t.Elem.Nullable:
			if each := (follower{f, t.Elem.Ref.Targets[0], true, false}); !each.givesRows() {
				all = append(all, each)
			}
		}
	}
	return all
}
