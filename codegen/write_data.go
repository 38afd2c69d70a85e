package codegen

import (
	"encoding/hex"

	"github.com/dave/jennifer/jen"

	"github.com/rulesheet/rulesheet/codegen/table"
	"github.com/rulesheet/rulesheet/schema"
)

// writeData writes the values. It is the only Go file in which editions differ.
func (m *model) writeData(f *jen.File, embedded *embedding) {
	if embedded != nil {
		f.Anon("embed")
		declare(f, "snapshot holds the tables that are too large to compile quickly.")
		f.Comment("//")
		f.Comment(Listing + EmbeddedName)
		f.Comment("//go:embed " + EmbeddedName)
		f.Var().Id("snapshot").String()
	}
	m.writeFill(f, embedded)
	for _, t := range m.tables {
		if !embedded.has(t) {
			m.writeRows(f, t)
		}
	}
	for _, t := range m.tables {
		if !embedded.has(t) && t.poolGroup != nil {
			m.writePlans(f, t)
		}
	}
}

func (m *model) writeFill(f *jen.File, embedded *embedding) {
	sum := valuesDigest(m.build)
	declare(f, "fill gives the tables the values that were compiled in.")
	f.Func().Id("fill").Params(tablesParam()).Error().BlockFunc(func(body *jen.Group) {
		body.Add(own("digest")).Op("=").Lit(hex.EncodeToString(sum[:]))
		for _, t := range m.tables {
			switch {
			case embedded.has(t):
			case t.Constants:
				body.Add(own(t.field)).Op("=").Id(t.rowsVariable)
			case t.Pool != nil:
				body.List(own(t.field).Dot("rows"), own(t.field).Dot("plans")).Op("=").List(jen.Id(t.rowsVariable), jen.Id(t.plansVariable))
			default:
				body.Add(own(t.field)).Dot("rows").Op("=").Id(t.rowsVariable)
			}
		}
		if embedded != nil {
			m.readEmbedded(body, embedded)
		}
		body.Return(own("link").Call())
	})
}

func (m *model) readEmbedded(body *jen.Group, embedded *embedding) {
	body.List(jen.Id("d"), jen.Err()).Op(":=").Add(m.lib("NewDecoder")).Call(
		jen.Qual("strings", "NewReader").Call(jen.Id("snapshot")), jen.Lit(hex.EncodeToString(embedded.id[:])))
	body.Add(unlessError(nil, jen.Err()))
	for _, t := range embedded.tables {
		body.Add(t.read())
	}
	body.Add(unlessError(jen.List(jen.Id("_"), jen.Err()).Op("=").Id("d").Dot("Finish").Call(), jen.Err()))
}

func (m *model) writeRows(f *jen.File, t *tableView) {
	fields := func(row int) []jen.Code {
		return t.row.literals(func(i int) schema.Value { return t.rows.At(row, t.Columns[i]) })
	}
	f.Line()
	if t.Constants {
		f.Var().Id(t.rowsVariable).Op("=").Id(t.row.name).Add(lines(fields(0)...))
		return
	}
	rows := make([]jen.Code, t.rows.Len())
	for row := range rows {
		rows[row] = jen.Values(fields(row)...)
	}
	f.Var().Id(t.rowsVariable).Op("=").Index().Id(t.row.name).Add(lines(rows...))
}

func (m *model) writePlans(f *jen.File, t *tableView) {
	var plans []jen.Code
	for _, plan := range poolPlans(t.rows) {
		plans = append(plans, jen.ValuesFunc(func(draws *jen.Group) {
			for _, draw := range plan {
				draws.Add(m.drawLiteral(draw))
			}
		}))
	}
	declare(f, "%s says how each pool of %s is opened, in whole weights.", t.plansVariable, t.rowsVariable)
	f.Var().Id(t.plansVariable).Op("=").Index().Add(m.lib("Plan"), lines(plans...))
}

func (m *model) drawLiteral(draw table.Draw) jen.Code {
	var prizes []jen.Code
	for _, p := range draw.Prizes {
		prizes = append(prizes, jen.Values(
			keyed("Row", jen.Lit(p.Row)), unlessZero("Entry", int64(p.Entry)), keyed("Weight", number(p.Weight)),
			keyed("Min", number(p.Min)), keyed("Max", number(p.Max)), unlessZero("Opens", int64(p.Opens))))
	}
	return jen.Values(keyed("Rolls", number(draw.Rolls)), unlessZero("Miss", draw.Miss),
		keyed("Prizes", jen.Index().Add(m.lib("Prize"), lines(prizes...))))
}

func unlessZero(name string, n int64) jen.Code {
	if n == 0 {
		return jen.Null()
	}
	return keyed(name, number(n))
}
