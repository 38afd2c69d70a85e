package table_test

import (
	"encoding/json"
	"fmt"
	"math"
	"math/big"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/rulesheet/rulesheet/codegen/table"
)

func decimals() *rapid.Generator[table.Decimal] {
	return rapid.Custom(func(t *rapid.T) table.Decimal {
		return table.NewDecimal(rapid.Int64().Draw(t, "num"), rapid.Int64Min(1).Draw(t, "den"))
	})
}

func TestDecimalAgreesWithBigRat(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		a, b, n := decimals().Draw(t, "a"), decimals().Draw(t, "b"), rapid.Int64().Draw(t, "n")
		if want := a.Rat().Cmp(b.Rat()); a.Compare(b) != want || (a == b) != (want == 0) {
			t.Fatalf("Compare gives %d, want %d", a.Compare(b), want)
		}
		if want, _ := a.Rat().Float64(); a.Float64() != want {
			t.Fatalf("Float64 gives %v, want %v", a.Float64(), want)
		}
		exact := new(big.Rat).Mul(a.Rat(), big.NewRat(n, 1))
		floor := new(big.Int).Div(exact.Num(), exact.Denom())
		if got, ok := a.Times(n); ok != floor.IsInt64() || ok && got != floor.Int64() {
			t.Fatalf("Times gives %d, %v, want %v", got, ok, floor)
		}
		var back table.Decimal
		if text, _ := json.Marshal(a); json.Unmarshal(text, &back) != nil || back != a {
			t.Fatalf("%s reads back as %v", text, back)
		}
	})
}

func TestValuesPrintAndMarshal(t *testing.T) {
	pairs := table.NewMap([]table.Pair[int64, string]{{Key: 2, Value: "b"}, {Key: 1, Value: "a"}})
	for _, test := range []struct {
		value      any
		text, json string
	}{
		{table.Decimal{}, "0", "0"},
		{table.NewDecimal(-250, 1000), "-0.25", "-0.25"},
		{table.NewDecimal(1, 3), "1/3", `"1/3"`},
		{table.Chance{}, "0", `"0"`},
		{table.NewChance(125, 1000), "1/8", `"1/8"`},
		{table.Optional[int64]{}, "null", "null"},
		{table.Some[int64](0), "0", "0"},
		{pairs, "map[2:b 1:a]", `{"2":"b","1":"a"}`},
	} {
		encoded, err := json.Marshal(test.value)
		if got := fmt.Sprint(test.value); got != test.text || string(encoded) != test.json || err != nil {
			t.Errorf("got %s and %s (%v), want %s and %s", got, encoded, err, test.text, test.json)
		}
	}
}

func TestValuesUnmarshal(t *testing.T) {
	var got struct {
		Zero, Null table.Optional[int64]
		Chance     table.Chance
	}
	got.Null = table.Some[int64](1)
	if err := json.Unmarshal([]byte(`{"Zero": 0, "Null": null, "Chance": "2/16"}`), &got); err != nil {
		t.Fatal(err)
	}
	if got.Zero != table.Some[int64](0) || got.Null.IsSet() || got.Null.Or(7) != 7 || got.Chance != table.NewChance(1, 8) {
		t.Errorf("got %v", got)
	}
	for _, text := range []string{"9/8", "-1", "1/0", "x", "1e-30"} {
		if got.Chance.UnmarshalText([]byte(text)) == nil {
			t.Errorf("%s was taken as a chance", text)
		}
	}
}

func TestMapKeepsItsOrderAtAnySize(t *testing.T) {
	for _, size := range []int{0, 3, 50} {
		var pairs []table.Pair[int, int]
		for i := range size {
			pairs = append(pairs, table.Pair[int, int]{Key: -i, Value: i})
		}
		m := table.NewMap(pairs)
		var values []int
		for key, value := range m.All() {
			if got, ok := m.Get(key); !ok || got != value {
				t.Errorf("Get(%d) gives %d, %v", key, got, ok)
			}
			values = append(values, value)
		}
		if _, ok := m.Get(1); ok || m.Len() != size || !slices.Equal(values, upTo(size)) {
			t.Errorf("size %d: got %v", size, m)
		}
	}
}

func TestRollIsExactAtItsEdge(t *testing.T) {
	third := table.NewChance(1, 3)
	if !third.Roll(&script{numbers: []uint64{math.MaxUint64 / 3}}) || third.Roll(&script{numbers: []uint64{math.MaxUint64/3 + 1}}) {
		t.Error("a third does not end at a third of the numbers")
	}
	// 2^64 is one more than a multiple of three, so one number is drawn again.
	src := &script{numbers: []uint64{0}}
	third.Roll(src)
	if src.taken != 2 {
		t.Errorf("took %d numbers, want 2", src.taken)
	}
}

func TestPityBeyondSixtyFourBits(t *testing.T) {
	pity := table.Pity{Base: table.NewChance(1, 1<<61-1), SoftFrom: 2, SoftStep: table.NewChance(1<<60, 1<<62-1), Hard: 100}
	want := new(big.Rat).Add(big.NewRat(1, 1<<61-1), big.NewRat(1<<61, 1<<62-1))
	if got := pity.Rate(3); got.Cmp(want) != 0 {
		t.Errorf("Rate gives %v, want %v", got, want)
	}
	for number, want := range map[uint64]bool{math.MaxUint64 / 100 * 49: true, math.MaxUint64 / 100 * 51: false} {
		if hit, _ := pity.Pull(&script{numbers: []uint64{number, number, number}}, 2); hit != want {
			t.Errorf("a pull with %d gives %v", number, hit)
		}
	}
	if hit, misses := pity.Pull(&script{}, math.MaxInt64); !hit || misses != 0 {
		t.Errorf("a pull past hard gives %v, %d", hit, misses)
	}
}
