package table_test

import (
	"math/rand/v2"
	"slices"
	"strconv"
	"testing"

	"pgregory.net/rapid"

	"github.com/rulesheet/rulesheet/codegen/table"
)

func itself[T any](r *T) T { return *r }

func agreesWithAMap[K table.Integer](t *rapid.T, keys *rapid.Generator[K]) {
	rows := rapid.SliceOfDistinct(keys, rapid.ID).Draw(t, "rows")
	x, err := table.NewIntKey(rows, itself)
	if err != nil {
		t.Fatal(err)
	}
	for _, key := range append(rapid.SliceOf(keys).Draw(t, "others"), append(slices.Clone(rows), 0)...) {
		row, ok := x.Get(key)
		if at := slices.Index(rows, key); ok != (at >= 0) || ok && row != &rows[at] {
			t.Fatalf("Get(%d) gives %v, %v", key, row, ok)
		}
	}
	if len(rows) > 0 {
		if _, err := table.NewIntKey(append(rows, rows[0]), itself); err == nil {
			t.Fatal("a repeated key was accepted")
		}
	}
}

func TestIntKey(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		agreesWithAMap(t, rapid.Int32Range(-20, 20))
		agreesWithAMap(t, rapid.Int64())
		agreesWithAMap(t, rapid.Uint64())
		agreesWithAMap(t, rapid.Uint64Range(1<<63-9, 1<<63+9))
	})
}

func TestKeyRefusesARepeat(t *testing.T) {
	if _, err := table.NewKey([]string{"a", "b", "a"}, itself); err == nil {
		t.Error("a repeated key was accepted")
	}
}

func BenchmarkGet(b *testing.B) {
	const size = 100_000
	random := rand.New(rand.NewPCG(1, 2))
	dense, sparse, texts := make([]int64, size), make([]int64, size), make([]string, size)
	for i := range dense {
		dense[i], sparse[i], texts[i] = int64(1000+i), random.Int64(), "item_"+strconv.Itoa(i)
	}
	for _, ids := range []struct {
		name string
		rows []int64
	}{{"dense", dense}, {"sparse", sparse}} {
		x, _ := table.NewIntKey(ids.rows, itself)
		asked := shuffled(ids.rows)
		b.Run(ids.name+"/Get", func(b *testing.B) {
			for i := range b.N {
				if _, ok := x.Get(asked[uint16(i)]); !ok {
					b.Fatal("missing")
				}
			}
		})
		b.Run(ids.name+"/map", func(b *testing.B) { benchmarkMap(b, ids.rows, asked) })
	}
	x, _ := table.NewKey(texts, itself)
	asked := shuffled(texts)
	b.Run("string/Get", func(b *testing.B) {
		for i := range b.N {
			if _, ok := x.Get(asked[uint16(i)]); !ok {
				b.Fatal("missing")
			}
		}
	})
	b.Run("string/map", func(b *testing.B) { benchmarkMap(b, texts, asked) })
}

func shuffled[K any](keys []K) *[1 << 16]K {
	var asked [1 << 16]K
	for i, at := range rand.New(rand.NewPCG(3, 4)).Perm(len(keys))[:len(asked)] {
		asked[i] = keys[at]
	}
	return &asked
}

func benchmarkMap[K comparable](b *testing.B, rows []K, asked *[1 << 16]K) {
	byKey := make(map[K]*K, len(rows))
	for i, key := range rows {
		byKey[key] = &rows[i]
	}
	b.ResetTimer()
	for i := range b.N {
		if byKey[asked[uint16(i)]] == nil {
			b.Fatal("missing")
		}
	}
}
