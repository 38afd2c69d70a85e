package codegen_test

import (
	"fmt"
	"hash/crc32"
	"math"
	"math/rand/v2"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/rulesheet/rulesheet/codegen/table"
	"github.com/rulesheet/rulesheet/internal/base/lists"
	"github.com/rulesheet/rulesheet/internal/testkit/testenv"
)

// withLua returns a new folder that has a project's module as gamedata.
func withLua(t *testing.T, project string) string {
	dir := t.TempDir()
	writeFiles(t, filepath.Join(dir, "gamedata"), luaFolder(t, load(t, project, "")))
	return dir
}

// runLua runs a script in each version, where it must print what is wanted.
func runLua(t *testing.T, dir, script, want string, args ...string) {
	t.Helper()
	testenv.Write(t, filepath.Join(dir, "main.lua"), script)
	for _, version := range luaVersions {
		cmd := exec.Command(testenv.Program(t, version), append([]string{"-E", "main.lua"}, args...)...)
		cmd.Dir = dir
		if out, err := cmd.CombinedOutput(); err != nil || string(out) != want {
			t.Errorf("%s: %v\n%s", version, err, difference(string(out), want))
		}
	}
}

func TestLuaDrawsMatchTheVectors(t *testing.T) {
	vectors := filepath.Join(testenv.Root(t), "codegen", "testdata", "draws")
	runLua(t, withLua(t, "testdata/wide"), testenv.Read(t, "testdata/lua/vectors.lua"), "", vectors)
}

func TestLuaAsAGameCallsIt(t *testing.T) {
	dir := withLua(t, "testdata/sample")
	testenv.Write(t, filepath.Join(dir, "event.snapshot"), string(snapshot(t, load(t, "testdata/sample", "event"))))
	runLua(t, dir, testenv.Read(t, "testdata/lua/api.lua"), "")
}

func TestLuaEdges(t *testing.T) {
	project := unpack(t, "lua/edges")
	dir := withLua(t, project)
	testenv.Write(t, filepath.Join(dir, "old.snapshot"), string(snapshot(t, load(t, filepath.Join(project, "old"), ""))))
	runLua(t, dir, testenv.Read(t, filepath.Join(project, "main.lua")), testenv.Read(t, filepath.Join(project, "want")))

	const doc = "---\\@class oops\n---\\| x\n---]] os.exit(1) --[[\n---luacheck: globals x\n---os.exit(1)\n"
	if types := testenv.Read(t, filepath.Join(dir, "gamedata", "types.lua")); !strings.Contains(types, doc) {
		t.Errorf("no %q in\n%s", doc, types)
	}
}

// A JSON library gives 2^53 + 1 as the float 2^53, which Lua takes for the integer.
func TestLuaFindsNoRowByARoundedKey(t *testing.T) {
	project := testenv.Folder(t, `-- rulesheet.yaml --
version: 1
tables:
  a: {source: a.csv, key: id, columns: {id: int, u: uint64, m: "map<int,int>"}, index: [u, [id, u]]}
-- a.csv --
id,u,m
9007199254740992,18446744073709551615,9007199254740992:7
9007199254740991,1,
`)
	const rounded = " cannot be the float 9007199254740992, which may have been rounded; give an integer\n"
	runLua(t, withLua(t, project), `
		local M = require("gamedata")
		local a = M.load(assert(io.open("gamedata/tables.bytes", "rb")):read("a")).a
		local function try(...) print((select(2, pcall(...)))) end
		print(a:get(2.0 ^ 53 - 1).u, a:get(1 << 53).m[1 << 53], a:by_u(M.uint64(-1))().id)
		try(a.get, a, 2.0 ^ 53)
		try(a.by_id_u, a, 2.0 ^ 53, M.uint64(-1))
		try(function() return a:row(1).m[2.0 ^ 53] end)
		try(a.by_u, a, 0xffffffffffffffff)`,
		"1\t7\t9007199254740992\n"+"a.id"+rounded+"a.id"+rounded+"a.m"+rounded+
			"a.u has the type uint64, and cannot be -1; `uint64` makes one of an integer's bits\n")
}

func TestLuaIsRequiredByAnyName(t *testing.T) {
	dir, files := t.TempDir(), luaFolder(t, load(t, "testdata/sample", ""))
	for _, folder := range []string{"a/my-data", "a/init", "a/reinit"} {
		writeFiles(t, filepath.Join(dir, folder), files)
	}
	runLua(t, dir, `
		local data = assert(io.open("a/init/tables.bytes", "rb")):read("a")
		local function try(path, name)
		  package.path = path
		  local ok, M = pcall(require, name)
		  print(ok and M.load(data).config.max_level or M:match("[^\n]*"))
		  for loaded in pairs(package.loaded) do
		    package.loaded[loaded] = nil
		  end
		end
		for name in ("a.my-data a/my-data a.my-data.init a/my-data/init a.init a.init.init a.reinit"):gmatch("%S+") do
		  try("?.lua;?/init.lua", name)
		end
		try("a/my-data/?.lua", "init")
		function string.packsize() return 4 end
		try("?/init.lua", "a.reinit")`,
		strings.Repeat("60\n", 8)+"these tables need Lua 5.3 or later, built with 64-bit integers and floats\n")
}

// Lua allows a function 200 locals, and 255 upvalues and registers.
func TestLuaTakesManyTablesAndColumns(t *testing.T) {
	const many = 1000
	each := func(format, between string) string {
		return strings.Join(lists.Map(lists.UpTo(many), func(i int) string { return fmt.Sprintf(format, i) }), between)
	}
	project := testenv.Folder(t, "-- rulesheet.yaml --\nversion: 1\nenums:\n"+each("  e%d: [a]\n", "")+"tables:\n"+
		"  wide: {source: wide.csv, columns: {"+each("c%d: ref<t%[1]d>", ", ")+"}, index: ["+each("c%d", ", ")+"]}\n"+
		each("  t%d: {source: t.csv, key: id, names: e, columns: {id: int, e: string}, pool: {weight: id}}\n", "")+
		"-- t.csv --\nid,e\n7,a\n-- wide.csv --\n"+each("c%d", ",")+"\n"+strings.Repeat("7,", many-1)+"7\n")
	runLua(t, withLua(t, project), `
		local M = require("gamedata")
		local t = M.load(assert(io.open("gamedata/tables.bytes", "rb")):read("a"))
		print(t.wide:by_c999(M.T999A)():c999_row() == t.t999:pick(M.pcg(1, 2)).row, M.E999[M.E999.a])`, "true\ta\n")
}

// Lua has neither wide integers, a calendar that works everywhere, nor a checksum, so the library's are compared with Go's.
func TestLuaArithmeticIsGos(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	number := func() int64 {
		return pick(r, []int64{int64(r.Uint64()) >> r.IntN(64), int64(r.Uint64()), math.MinInt64, math.MaxInt64, 1e18, 1 << 62, -1, 0})
	}
	var script, want strings.Builder
	script.WriteString("local M = require('gamedata')\n")
	for range 2000 {
		a, b, c, d, n := number(), max(number(), 1), number(), max(number(), 1), number()
		x, y := table.NewDecimal(a, b), table.NewDecimal(c, d)
		product := "nil"
		if times, fits := x.Times(n); fits {
			product = fmt.Sprint(times)
		}
		fmt.Fprintf(&script, "do local x, y = M.decimal(0x%x, %d), M.decimal(0x%x, %d) ", uint64(a), b, uint64(c), d)
		fmt.Fprintf(&script, "print(x, x:float() == %x, x < y, x <= y, x:times(0x%x)) end\n", x.Float64(), uint64(n))
		fmt.Fprintf(&want, "%s\ttrue\t%t\t%t\t%s\n", x, x.Compare(y) < 0, x.Compare(y) <= 0, product)

		at := time.Date(1+r.IntN(9998), 1, r.IntN(367), 0, 0, r.IntN(86400), r.IntN(2)*r.IntN(1e9), time.UTC).AddDate(0, 0, 1)
		fmt.Fprintf(&script, "print(M.time(%d, %d), M.uint64(0x%x))\n", at.Unix(), at.Nanosecond(), uint64(n))
		fmt.Fprintf(&want, "%s\t%d\n", at.Format(time.RFC3339Nano), uint64(n))
	}
	dir, data := withLua(t, "testdata/wide"), make([]byte, 30_000)
	_, _ = rand.NewChaCha8([32]byte{}).Read(data) // it never fails
	testenv.Write(t, filepath.Join(dir, "bytes"), string(data))
	script.WriteString("local crc32, data = require('gamedata.lib.crc32'), io.open('bytes', 'rb'):read('a')\n")
	// These are around the sizes at which it folds one block, and two.
	for _, size := range []int{0, 1, 10_591, 10_592, 10_593, 18_783, 18_784, 29_997} {
		fmt.Fprintf(&script, "print(crc32(data, 4, %d))\n", 3+size)
		fmt.Fprintln(&want, crc32.ChecksumIEEE(data[3:][:size]))
	}
	runLua(t, dir, script.String(), want.String())
}
