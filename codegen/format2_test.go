package codegen_test

import (
	"bytes"
	"encoding/binary"
	"errors"
	"hash/crc32"
	"math/rand/v2"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/rulesheet/rulesheet/codegen/internal/golden/sample"
	"github.com/rulesheet/rulesheet/codegen/table"
	"github.com/rulesheet/rulesheet/internal/testkit/testenv"
)

// dataAt returns where the tables' data starts in format 2.
func dataAt(data []byte) int {
	return bodyAt + int(binary.LittleEndian.Uint32(data[sizesAt:])) + int(binary.LittleEndian.Uint32(data[sizesAt+4:])) + crc32.Size
}

// directoryCopy copies a directory's values as docs/snapshot.md describes them, and adds up its parts' sizes.
type directoryCopy struct {
	from, to []byte
	size     uint64
}

func (c *directoryCopy) skip() uint64 {
	n, length := binary.Uvarint(c.from)
	if length <= 0 {
		length = len(c.from)
	}
	c.from = c.from[length:]
	return n
}

func (c *directoryCopy) number() uint64 {
	n := c.skip()
	c.to = binary.AppendUvarint(c.to, n)
	return n
}

func (c *directoryCopy) list(each func()) {
	for n := c.number(); n > 0 && len(c.from) > 0; n-- {
		each()
	}
}

func (c *directoryCopy) numbers(each int) {
	c.list(func() {
		for range each {
			c.number()
		}
	})
}

func (c *directoryCopy) part() {
	c.number()
	c.numbers(1)
	c.number()
	c.number()
	c.list(func() {
		c.number()
		c.number()
		c.numbers(1)
	})
	c.size += c.number() + c.number()
	c.list(c.part)
	c.list(c.part)
}

// resealed2 gives a changed snapshot in format 2 valid checksums.
func resealed2(data []byte) []byte {
	order, start := binary.LittleEndian, dataAt(data)
	if start > len(data) {
		return data
	}
	textsAt := bodyAt + int(order.Uint32(data[sizesAt:]))
	c, rest := &directoryCopy{from: data[bodyAt:textsAt]}, data[start:]
	c.list(func() { c.numbers(2) })
	c.list(func() {
		c.size = 0
		c.part()
		c.skip()
		size := min(c.size, uint64(len(rest)))
		c.to, rest = binary.AppendUvarint(c.to, uint64(crc32.ChecksumIEEE(rest[:size]))), rest[size:]
	})
	out := slices.Concat(data[:bodyAt], c.to, data[textsAt:start-crc32.Size])
	order.PutUint32(out[sizesAt:], uint32(len(c.to)))
	return append(order.AppendUint32(out, crc32.ChecksumIEEE(out)), data[start:]...)
}

func TestFormat2IsWrittenAsItWasReleased(t *testing.T) {
	b := load(t, "testdata/sample", "")
	if !bytes.Equal(snapshot(t, b), stored2(t)) || !bytes.Equal(snapshot(t, inFormat(1, b)), stored(t)) {
		t.Error("the sample's snapshots differ from the stored ones")
	}
	if !bytes.Equal(resealed2(stored2(t)), stored2(t)) {
		t.Error("the directory is not as the manual describes it")
	}
}

// The plans say how to draw, so a program follows a change to a pool's settings.
func TestAProgramLearnsOfDistinctRolls(t *testing.T) {
	dir := copySample(t)
	testenv.Write(t, dir+"/hoards.csv", "name,rolls,miss,entries\nall,3,0,a:1:1|b:1:1|c:1000:1\n")
	text := testenv.Read(t, dir+"/rulesheet.yaml")
	testenv.Write(t, dir+"/rulesheet.yaml", strings.Replace(text, "rolls: rolls", "rolls: rolls, distinct: true", 1))
	s, err := sample.Load(bytes.NewReader(snapshot(t, load(t, dir, ""))))
	testenv.Check(t, err)
	pool, _ := s.Hoards.Pool("all")
	var won []string
	for drop := range pool.Open(rand.NewPCG(1, 2)) {
		won = append(won, drop.Entry.What)
	}
	slices.Sort(won)
	equal(t, won, []string{"a", "b", "c"})
}

func TestLazyTables(t *testing.T) {
	data := stored2(t)
	data[len(data)-1]++ // in config, the last table
	lazy, err := sample.LoadLazy(data)
	if err != nil {
		t.Fatal(err)
	}
	equal(t, lazy.Digest(), sample.Embedded().Digest())
	var group sync.WaitGroup
	var got [4]*sample.ItemsTable
	for i := range got {
		group.Go(func() { got[i], _ = lazy.Items() })
	}
	group.Wait()
	if got[0] == nil || len(slices.Compact(got[:])) != 1 {
		t.Fatal("the table was not decoded exactly once")
	}
	equal(t, got[0].MustGet(sample.Embedded().Config.FirstItem), sample.Embedded().Config.FirstItemRow(sample.Embedded()))
	if config, err := lazy.Config(); config != nil || !errors.Is(err, table.ErrDamaged) {
		t.Errorf("a damaged table: got %v", err)
	}

	lazy, _ = sample.LoadLazy(stored2(t))
	if config, err := lazy.Config(); err != nil || *config != sample.Embedded().Config {
		t.Errorf("the constants: got %v, %v", config, err)
	}
	for _, data := range [][]byte{stored(t), snapshot(t, edited(t, "small: int32", "small: int"))} {
		if _, err := sample.LoadLazy(data); !errors.Is(err, table.ErrMismatch) {
			t.Errorf("got %v", err)
		}
	}
}
