package schema

import (
	"time"

	"github.com/rulesheet/rulesheet/internal/base/lists"
	"github.com/rulesheet/rulesheet/schema/internal/times"
)

// TextIn is Text for a message: its times are as a sheet in that zone writes them. With no zone, it is Text.
func (t *Type) TextIn(v Value, zone *time.Location) string {
	if zone == nil || !t.Holds(func(t *Type) bool { return t.Plain().Kind == KindDateTime }) {
		return t.Text(v)
	}
	return t.in(zone).Text(v)
}

// in returns a copy of the type, fit only to give a value's text.
func (t *Type) in(zone *time.Location) *Type {
	if t == nil {
		return nil
	}
	local := *t.Plain()
	local.zone, local.Key, local.Elem = zone, local.Key.in(zone), local.Elem.in(zone)
	if t.Struct != nil {
		local.Struct = &Struct{Fields: lists.Map(t.Struct.Fields, func(c *Column) *Column { return &Column{Type: c.Type.in(zone)} })}
	}
	if t.Union != nil {
		local.Union = &Union{Cases: lists.Map(t.Union.Cases, func(c UnionCase) UnionCase { return UnionCase{c.Tag, c.Type.in(zone)} })}
	}
	return &local
}

func instantText(t *Type, v Value) string {
	if t.zone == nil {
		return v.Time().Format(time.RFC3339Nano)
	}
	return times.LocalText(v.Time(), t.zone)
}
