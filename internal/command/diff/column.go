package diff

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"fmt"
	"hash/maphash"
	"strings"

	"github.com/rulesheet/rulesheet/schema"
)

// sharedColumn is a column that both sides have: the old side's first.
type sharedColumn struct {
	columns [2]*schema.Column
	vectors [2]*schema.Vector
	// alike says that the sides store a value the same way. If not, their JSON is compared.
	alike bool
}

func (c *sharedColumn) value(side, row int) Value {
	return Value{Type: c.columns[side].Type, Value: c.vectors[side].At(row)}
}

// differs reports whether the two values of any of the pairs do.
func (c *sharedColumn) differs(p rowPairs) bool {
	if c.alike {
		return !c.vectors[0].EqualAt(p.old, c.vectors[1], p.new)
	}
	for i := range p.old {
		if !bytes.Equal(c.value(0, p.old[i]).AppendJSON(nil), c.value(1, p.new[i]).AppendJSON(nil)) {
			return true
		}
	}
	return false
}

var jsonSeed = maphash.MakeSeed()

// mixInto folds one side's values into its rows' hashes.
func (c *sharedColumn) mixInto(hashes []uint64, side int) {
	if c.alike {
		c.vectors[side].MixInto(hashes)
		return
	}
	var buffer []byte
	for row := range hashes {
		buffer = c.value(side, row).AppendJSON(binary.LittleEndian.AppendUint64(buffer[:0], hashes[row]))
		hashes[row] = maphash.Bytes(jsonSeed, buffer)
	}
}

// shape describes all of a type that gives a stored value its meaning. It calls some fields by other names.
func shape(t *schema.Type, names map[*schema.Column]string) string {
	if t == nil {
		return ""
	}
	t = t.Plain()
	var text strings.Builder
	fmt.Fprintf(&text, "%d(%s,%s", t.Kind, shape(t.Key, names), shape(t.Elem, names))
	fmt.Fprintf(&text, ",%q", t.Case)
	if t.Enum != nil {
		for _, member := range t.Enum.Values {
			fmt.Fprintf(&text, ",%q=%d", member.Name, member.Number)
		}
	}
	if t.Struct != nil {
		for _, field := range t.Struct.Fields {
			fmt.Fprintf(&text, ",%q:%s", cmp.Or(names[field], field.Name), shape(field.Type, names))
		}
	}
	if t.Union != nil {
		for _, c := range t.Union.Cases {
			fmt.Fprintf(&text, ",%s", shape(c.Type, names))
		}
	}
	return text.String() + ")"
}
