package golang

import (
	"encoding/hex"

	"github.com/dave/jennifer/jen"

	"github.com/rulesheet/rulesheet/codegen/internal/ir"
	"github.com/rulesheet/rulesheet/codegen/internal/wire"
	"github.com/rulesheet/rulesheet/internal/base/lists"
)

// writeData writes the values. It is the only Go file in which editions differ.
func (m *model) writeData(f *jen.File, embeds bool, id wire.Digest) {
	if embeds {
		f.Anon("embed")
		declare(f, "snapshot holds the tables that are too large to compile quickly.")
		f.Comment("//")
		f.Comment(m.Listing + m.EmbeddedName)
		f.Comment("//go:embed " + m.EmbeddedName)
		f.Var().Id("snapshot").String()
	}
	literal := lists.Filter(m.tables, func(t *tableView) bool { return !t.embedded })
	declare(f, "fill gives the tables the values that were compiled in.")
	f.Func().Id("fill").Params(tablesParam()).Error().BlockFunc(func(body *jen.Group) {
		body.Add(own("digest")).Op("=").Lit(hex.EncodeToString(m.Digest[:]))
		for _, t := range literal {
			t.assignLiterals(body)
		}
		if embeds {
			m.readEmbedded(body, id)
		}
		body.Return(own("link").Call())
	})
	for _, t := range literal {
		t.writeRows(f)
	}
	for _, t := range literal {
		if t.Pool() != nil {
			m.writePlans(f, t)
		}
	}
}

func (t *tableView) assignLiterals(body *jen.Group) {
	switch rows := own(t.field).Dot("rows"); {
	case t.Constants:
		body.Add(own(t.field)).Op("=").Id(t.rowsVariable)
	case t.Pool() != nil:
		body.List(rows, own(t.field).Dot("plans")).Op("=").List(jen.Id(t.rowsVariable), jen.Id(t.plansVariable))
	default:
		body.Add(rows).Op("=").Id(t.rowsVariable)
	}
}

func (m *model) readEmbedded(body *jen.Group, id wire.Digest) {
	body.List(jen.Id("d"), jen.Err()).Op(":=").Add(m.lib("NewDecoder")).Call(
		jen.Qual("strings", "NewReader").Call(jen.Id("snapshot")), jen.Lit(hex.EncodeToString(id[:])))
	body.Add(unlessError(nil, jen.Err()))
	for _, t := range m.tables {
		if t.embedded {
			body.Add(t.read(jen.Id("d")))
		}
	}
	body.Add(unlessError(jen.List(jen.Id("_"), jen.Err()).Op("=").Id("d").Dot("Finish").Call(), jen.Err()))
}

func (t *tableView) writeRows(f *jen.File) {
	fields := func(row int) []jen.Code {
		return t.row.literals(func(i int) ir.Value { return t.At(row, i) })
	}
	f.Line()
	if t.Constants {
		f.Var().Id(t.rowsVariable).Op("=").Id(t.row.name).Add(lines(fields(0)...))
		return
	}
	rows := make([]jen.Code, t.Len)
	for row := range rows {
		rows[row] = jen.Values(fields(row)...)
	}
	f.Var().Id(t.rowsVariable).Op("=").Index().Id(t.row.name).Add(lines(rows...))
}

func (m *model) writePlans(f *jen.File, t *tableView) {
	plans := lists.Map(t.Plans, func(plan ir.Plan) jen.Code { return jen.Values(lists.Map(plan, m.drawLiteral)...) })
	declare(f, "%s says how each pool of %s is opened, in whole weights.", t.plansVariable, t.rowsVariable)
	f.Var().Id(t.plansVariable).Op("=").Index().Add(m.lib("Plan"), lines(plans...))
}

func (m *model) drawLiteral(draw ir.Draw) jen.Code {
	prizes := lists.Map(draw.Prizes, func(p ir.Prize) jen.Code {
		return jen.Values(keyed("Row", number(p.Row)), unlessZero("Entry", p.Entry), keyed("Weight", number(p.Weight)),
			keyed("Min", number(p.Min)), keyed("Max", number(p.Max)), unlessZero("Opens", p.Opens))
	})
	var distinct jen.Code = jen.Null()
	if draw.Distinct {
		distinct = keyed("Distinct", jen.True())
	}
	return jen.Values(keyed("Rolls", number(draw.Rolls)), distinct, unlessZero("Miss", draw.Miss),
		keyed("Prizes", jen.Index().Add(m.lib("Prize"), lines(prizes...))))
}

func unlessZero(name string, n int64) jen.Code {
	if n == 0 {
		return jen.Null()
	}
	return keyed(name, number(n))
}
