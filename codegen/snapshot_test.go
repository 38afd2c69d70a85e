package codegen_test

import (
	"bytes"
	"encoding/binary"
	"errors"
	"hash/crc32"
	"io"
	"math/rand/v2"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/rulesheet/rulesheet/codegen/internal/golden/sample"
	"github.com/rulesheet/rulesheet/codegen/table"
	"github.com/rulesheet/rulesheet/internal/testkit/testenv"
	"github.com/rulesheet/rulesheet/schema"
)

// The offsets of the header's fields.
const versionAt, sizesAt, bodyAt = 8, 76, 84

const sampleSchema = "f68cfdc38eba9528e1b7b80ea093fffcfa5a4ae53e978bf90d48ee07deeb570f"

func stored(tb testing.TB) []byte { return []byte(testenv.Read(tb, "testdata/v1.snapshot")) }

func stored2(tb testing.TB) []byte { return []byte(testenv.Read(tb, "testdata/v2.snapshot")) }

// resealed gives a changed snapshot a valid checksum, and a length of values that fits.
func resealed(data []byte) []byte {
	if len(data) < bodyAt+crc32.Size {
		return data
	}
	if data[versionAt] == 2 {
		return resealed2(data)
	}
	data, end, order := slices.Clone(data), len(data)-crc32.Size, binary.LittleEndian
	order.PutUint32(data[sizesAt:], uint32(end-bodyAt)-order.Uint32(data[sizesAt+4:]))
	order.PutUint32(data[end:], crc32.ChecksumIEEE(data[:end]))
	return data
}

func copySample(t *testing.T) string {
	dir := t.TempDir()
	if err := os.CopyFS(dir, os.DirFS("testdata/sample")); err != nil {
		t.Fatal(err)
	}
	return dir
}

// edited returns the sample with one change to its project file.
func edited(t *testing.T, old, changed string) *schema.Build {
	dir := copySample(t)
	file := filepath.Join(dir, "rulesheet.yaml")
	text := testenv.Read(t, file)
	if !strings.Contains(text, old) {
		t.Fatalf("the sample has no %q", old)
	}
	testenv.Write(t, file, strings.Replace(text, old, changed, 1))
	return load(t, dir, "")
}

func inBothFormats(t *testing.T, test func(t *testing.T, whole []byte)) {
	t.Run("format 1", func(t *testing.T) { test(t, stored(t)) })
	t.Run("format 2", func(t *testing.T) { test(t, stored2(t)) })
}

// The stored files must load in every release, with this digest.
func TestStoredSnapshot(t *testing.T) { inBothFormats(t, testStoredSnapshot) }

func testStoredSnapshot(t *testing.T, whole []byte) {
	s, err := sample.Load(iotest.OneByteReader(bytes.NewReader(whole)))
	if err != nil {
		t.Fatal(err)
	}
	equal(t, s.Digest(), "fad0783c1485375f3e70ad58af20b0812d07edfc3b1d343a1cae7f39622633e2")
	equal(t, s.Digest(), sample.Embedded().Digest())
	equal(t, slices.Collect(s.Compounds.All()), slices.Collect(sample.Embedded().Compounds.All()))
	equal(t, s.Config, sample.Embedded().Config)
}

func TestWhatChangesTheSchema(t *testing.T) {
	for _, test := range []struct {
		old, changed string
		fits         bool
	}{
		{"Shown in the shop.", "Other words., maxLength: 20", true},
		{"index: [rarity, upgrade]", "index: [rarity]", true},
		{"slot: slot, ", "", true},
		{"small: int32", "small: int", false},
		{"ids: list<int>", "ids: list<int?>", false},
		{"gold: -1", "gold: -2", false},
		{"first_item: ref<items>", "first_item: int", false},
		{"key: code", "key: big", false},
		{"bands: {from: from, to: to}", "", false},
	} {
		_, err := sample.Load(bytes.NewReader(snapshot(t, inFormat(1, edited(t, test.old, test.changed)))))
		if test.fits && err != nil || !test.fits && !errors.Is(err, table.ErrMismatch) {
			t.Errorf("%q for %q: got %v", test.changed, test.old, err)
		}
	}
}

func TestDamageIsRefused(t *testing.T) { inBothFormats(t, testDamageIsRefused) }

func testDamageIsRefused(t *testing.T, whole []byte) {
	refused := func(what string, data []byte) {
		s, err := sample.Load(bytes.NewReader(data))
		if s != nil || !errors.Is(err, table.ErrDamaged) && !errors.Is(err, table.ErrMismatch) {
			t.Fatalf("%s: got %v", what, err)
		}
	}
	for i := range whole {
		flipped := slices.Clone(whole)
		flipped[i] ^= 1 << (i % 8)
		refused("a flipped bit", flipped)
		refused("a prefix", whole[:i])
	}
	refused("one more byte", append(slices.Clone(whole), 0))
	refused("changed line ends", bytes.ReplaceAll(whole, []byte("\r\n"), []byte("\n")))
	refused("JSON", exportJSON(t, load(t, "testdata/sample", "")))

	later := slices.Clone(whole)
	later[versionAt] = 3
	_, err := sample.Load(bytes.NewReader(resealed(later)))
	if !errors.Is(err, table.ErrMismatch) || !strings.Contains(err.Error(), "format 3") {
		t.Errorf("a later format: got %v", err)
	}
	_, err = sample.Load(io.MultiReader(bytes.NewReader(whole[:100]), iotest.ErrReader(os.ErrDeadlineExceeded)))
	if !errors.Is(err, os.ErrDeadlineExceeded) {
		t.Errorf("a failing reader: got %v", err)
	}
}

func TestFalseSizesAllocateLittle(t *testing.T) {
	header := stored(t)
	binary.LittleEndian.PutUint32(header[sizesAt:], 1<<29)
	rows := resealed(slices.Replace(stored(t), bodyAt, bodyAt+1, binary.AppendUvarint(nil, 1<<26)...))
	rows2 := stored2(t)
	copy(rows2[dataAt(rows2):], binary.AppendUvarint(nil, 1<<26))
	for _, data := range [][]byte{header, rows, resealed(rows2)} {
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		_, err := sample.Load(iotest.HalfReader(bytes.NewReader(data)))
		runtime.ReadMemStats(&after)
		if allocated := after.TotalAlloc - before.TotalAlloc; !errors.Is(err, table.ErrDamaged) || allocated > 1<<20 {
			t.Errorf("got %v after allocating %d bytes", err, allocated)
		}
	}
}

// With valid checksums, a change to any byte is refused or gives tables that can be used.
func TestTamperingIsRefusedOrHarmless(t *testing.T) { inBothFormats(t, testTampering) }

func testTampering(t *testing.T, whole []byte) {
	refusals := ""
	for i := bodyAt; i < len(whole); i++ {
		others := []byte{0, 1, 2, whole[i] + 2, whole[i] - 2, 0x7f, 0xff}
		if whole[versionAt] == 2 && i < dataAt(whole) {
			// A directory is most of the file, and FuzzLoad tries the rest.
			others = others[i%len(others):][:1]
		}
		for _, b := range others {
			changed := slices.Clone(whole)
			changed[i] = b
			err := loadEveryWay(t, resealed(changed))
			if errors.Is(err, table.ErrDamaged) && !strings.Contains(refusals, err.Error()) {
				refusals += err.Error() + "\n"
			}
		}
	}
	for _, want := range []string{
		"the upgrade of row", "the gear of row", "the price of row", "the recipe of row", "the stock of row", "the what of row",
		"the effect of row", "the either of row", "the first_item of row", "the first_box of row", "two rows have the key",
		"a pool does not fit", "without end", "threshold falls", "step is repeated", "bands overlap", "falls back to a step",
	} {
		if !strings.Contains(refusals, want) {
			t.Errorf("no change was refused with %q", want)
		}
	}
}

// limited is a source that ends a draw which goes on too long, as one with a huge count may.
type limited struct {
	rand.PCG
	left int
}

func (l *limited) Uint64() uint64 {
	l.left--
	if l.left < 0 {
		panic(l)
	}
	return l.PCG.Uint64()
}

// use follows refs and draws as a game would.
func use(t *testing.T, s *sample.Tables) {
	s.Items.MustGet(s.Config.FirstItem)
	if s.Config.FirstBoxPool(s) == nil {
		t.Fatal("first_box leads to no pool")
	}
	for row := range s.Compounds.All() {
		for _, cost := range append(row.Recipe, row.Price.Or(sample.Cost{Item: s.Config.FirstItem})) {
			s.Items.MustGet(cost.Item)
		}
	}
	s.Levels.At(sample.RarityCommon, 100)
	s.Ranks.At(table.Decimal{})
	src := &limited{*rand.NewPCG(1, 2), 1000}
	defer func() {
		if r := recover(); r != nil && r != any(src) {
			panic(r)
		}
	}()
	for name, run := range trials(s) {
		if name != "forge/" || s.Forge.Len() > 0 {
			run(src, func(string, int64, bool) { src.Uint64() })
		}
	}
}

func FuzzLoad(f *testing.F) {
	f.Add(stored(f), true)
	f.Add(stored2(f), true)
	f.Add(stored(f)[:bodyAt], false)
	f.Fuzz(func(t *testing.T, data []byte, reseal bool) {
		if reseal {
			data = resealed(data)
		}
		_ = loadEveryWay(t, data)
	})
}

// loadEveryWay uses whatever loads, and returns the error of Load.
func loadEveryWay(t *testing.T, data []byte) error {
	if lazy, err := sample.LoadLazy(data); err == nil {
		_, _ = lazy.Compounds()
	}
	// This is how a program that was generated for format 1 starts.
	_, _ = table.NewDecoder(bytes.NewReader(data), sampleSchema)
	s, err := sample.Load(bytes.NewReader(data))
	if err == nil {
		use(t, s)
	} else if !errors.Is(err, table.ErrDamaged) && !errors.Is(err, table.ErrMismatch) {
		t.Errorf("%v is neither kind of error", err)
	}
	return err
}
