// The driver of the conformance suite for Go. conformance_test.go says what it reads and prints.
package main

import (
	"bufio"
	"cmp"
	"encoding"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"math/big"
	"math/rand/v2"
	"net/url"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"time"

	"game/table"
)

type project struct {
	embedded, load any
	// followers and cases have the names of each record's methods and of each union's structs.
	followers, cases map[string][]string
	calls            []call
}

type call struct {
	op     string
	table  int
	method string
	values []any
}

var (
	current   project
	tables    reflect.Value
	positions map[uintptr]int
	words     []string
)

func main() {
	out := bufio.NewWriter(os.Stdout)
	defer out.Flush()
	for lines := bufio.NewScanner(os.Stdin); lines.Scan(); {
		words = strings.Split(lines.Text(), " ")
		switch {
		case words[0] == "load":
			words = words[1:]
			current = projects[number()]
			fmt.Fprintln(out, load(strings.Join(words, " ")))
		case tables.IsNil():
			fmt.Fprintln(out, "-")
		default:
			fmt.Fprintln(out, current.calls[number()].answer())
		}
	}
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func word() (first string) {
	first, words = words[0], words[1:]
	return first
}

func number() int { return must(strconv.Atoi(word())) }

func load(path string) string {
	if filepath.IsAbs(path) {
		file := must(os.Open(path))
		defer file.Close()
		results := reflect.ValueOf(current.load).Call([]reflect.Value{reflect.ValueOf(file)})
		tables = results[0]
		if err, _ := results[1].Interface().(error); errors.Is(err, table.ErrDamaged) {
			return fmt.Sprintf("damaged %q", err)
		} else if errors.Is(err, table.ErrMismatch) {
			return fmt.Sprintf("mismatch %q", err)
		}
	} else {
		tables = reflect.ValueOf(current.embedded).Call(nil)[0]
	}
	positions = map[uintptr]int{}
	for i := range tables.Elem().NumField() - 1 {
		for at, row := range rows(i) {
			positions[row.Pointer()] = at
		}
	}
	return "ok " + invoke(tables, "Digest")[0].String()
}

func rows(position int) []reflect.Value {
	t := tables.Elem().Field(position)
	if t.NumField() == 0 || t.Type().Field(0).IsExported() {
		return []reflect.Value{t.Addr()}
	}
	return slices.Collect(invoke(t.Addr(), "All")[0].Seq())
}

// invoke calls a method with the given arguments, and takes the rest from the command.
func invoke(on reflect.Value, name string, given ...any) []reflect.Value {
	method := on.MethodByName(name)
	var arguments []reflect.Value
	for i := range method.Type().NumIn() {
		if i < len(given) {
			arguments = append(arguments, reflect.ValueOf(given[i]))
		} else {
			arguments = append(arguments, parse(method.Type().In(i), word()))
		}
	}
	return method.Call(arguments)
}

func generic(t reflect.Type, name string) bool { return strings.HasPrefix(t.Name(), name+"[") }

func parse(t reflect.Type, text string) reflect.Value {
	value := reflect.New(t)
	encoded := []byte(text)
	switch _, isText := value.Interface().(encoding.TextUnmarshaler); {
	case text == "null":
	case generic(t, "Optional"):
		get, _ := t.MethodByName("Get")
		encoded = must(json.Marshal(parse(get.Type.Out(0), text).Interface()))
	case t == reflect.TypeFor[time.Time]():
		var seconds, nanoseconds int64
		must(fmt.Sscanf(text, "%d:%d", &seconds, &nanoseconds))
		return reflect.ValueOf(time.Unix(seconds, nanoseconds))
	case t.Kind() == reflect.Float64:
		return reflect.ValueOf(math.Float64frombits(must(strconv.ParseUint(text, 16, 64))))
	case isText || t.Kind() == reflect.String || t.Kind() == reflect.Struct:
		encoded = must(json.Marshal(must(url.PathUnescape(strings.Trim(text, `"`)))))
	}
	return must(value.Elem(), json.Unmarshal(encoded, value.Interface()))
}

func list[T any](of []T, write func(T) string) string {
	parts := make([]string, len(of))
	for i := range of {
		parts[i] = write(of[i])
	}
	return "[" + strings.Join(parts, ",") + "]"
}

func elements(v reflect.Value) (all []reflect.Value) {
	for i := range v.Len() {
		all = append(all, v.Index(i))
	}
	return all
}

func quote(text string) string {
	var out []byte
	for _, b := range []byte(text) {
		if b >= '0' && b <= '9' || b|0x20 >= 'a' && b|0x20 <= 'z' {
			out = append(out, b)
		} else {
			out = fmt.Appendf(out, "%%%02X", b)
		}
	}
	return `"` + string(out) + `"`
}

func show(v reflect.Value) string {
	switch t := v.Type(); {
	case t.Kind() == reflect.Pointer:
		return show(v.Elem())
	case t.Kind() == reflect.Interface && v.IsNil():
		return "null"
	case t.Kind() == reflect.Interface:
		return fmt.Sprint(slices.Index(current.cases[t.Name()], v.Elem().Type().Name()), show(v.Elem()))
	case t.Kind() == reflect.Slice:
		return list(elements(v), show)
	case generic(t, "Optional"):
		if got := invoke(v, "Get"); got[1].Bool() {
			return show(got[0])
		}
		return "null"
	case generic(t, "Map"):
		var entries []string
		for key, value := range invoke(v, "All")[0].Seq2() {
			entries = append(entries, show(key)+"="+show(value))
		}
		return "[" + strings.Join(entries, ",") + "]"
	case t.Kind() == reflect.Struct && strings.HasPrefix(t.PkgPath(), "game/p"):
		return showRecord(v)
	case t.Kind() == reflect.String:
		return quote(v.String())
	}
	switch value := v.Interface().(type) {
	case float64:
		return fmt.Sprintf("%016x", math.Float64bits(value))
	case time.Duration:
		return fmt.Sprint(int64(value))
	case time.Time:
		return fmt.Sprint(value.Unix(), ":", value.Nanosecond())
	case interface{ Rat() *big.Rat }:
		return value.Rat().String()
	case fmt.Stringer:
		return quote(value.String())
	}
	return fmt.Sprint(v)
}

func showRecord(v reflect.Value) string {
	var parts []string
	for i := range v.NumField() {
		parts = append(parts, show(v.Field(i)))
	}
	if v.CanAddr() {
		v = v.Addr()
	}
	for _, name := range current.followers[reflect.Indirect(v).Type().Name()] {
		parts = append(parts, found(invoke(v, name, tables.Interface())[0]))
	}
	return "{" + strings.Join(parts, ",") + "}"
}

// found writes what a lookup gives.
func found(v reflect.Value) string {
	switch {
	case v.Kind() == reflect.Func:
		return list(slices.Collect(v.Seq()), found)
	case v.IsNil():
		return "null"
	case v.Type().Elem().PkgPath() == "game/table":
		return "pool"
	}
	return strconv.Itoa(positions[v.Pointer()])
}

var methods = map[string]string{
	"get": "Get", "ladderAt": "At", "ladderNext": "Next", "ladderStep": "Step", "bandAt": "BandAt", "bandsAllAt": "AllAt",
	"open": "Pool", "pick": "Pool", "run": "Chain", "try": "Chain", "pull": "Pity", "rate": "Pity", "featured": "Featured",
}

func (c call) answer() string {
	switch c.op {
	case "members":
		return list(elements(reflect.ValueOf(c.values[0])), func(v reflect.Value) string { return fmt.Sprint(show(v), "=", v.Int()) })
	case "names":
		return list(c.values, func(v any) string { return show(reflect.ValueOf(v)) })
	case "rows":
		return list(rows(c.table), show)
	case "in":
		return show(invoke(rows(c.table)[number()], c.method)[0])
	case "languages":
		return show(invoke(tables.Elem().Field(c.table).Addr(), "Languages")[0])
	}
	got := invoke(tables.Elem().Field(c.table).Addr(), cmp.Or(c.method, methods[c.op]))
	switch {
	case len(words) == 0:
		return found(got[0])
	case !got[1].Bool():
		return "null"
	case c.op == "rate":
		return got[0].Interface().(table.Pity).Rate(int64(number())).String()
	}
	return fmt.Sprint(c.draw(got[0]))
}

type hash int64

func (h *hash) add(numbers ...int64) {
	for _, n := range numbers {
		*h = (*h*31 + hash(n%1000000007)) % 1000000007
	}
}

func (h *hash) addFlag(set bool) {
	if set {
		h.add(1)
	} else {
		h.add(0)
	}
}

func (h *hash) addRow(row reflect.Value) {
	if row.IsNil() {
		h.add(0)
	} else {
		h.add(int64(positions[row.Pointer()]) + 1)
	}
}

var entryTexts = map[any]string{}

func (h *hash) addWin(win reflect.Value) {
	h.addRow(win.Field(0))
	h.add(win.Field(win.NumField() - 1).Int())
	if entry := win.Field(1); entry.Kind() == reflect.Pointer {
		if entryTexts[entry.Interface()] == "" {
			entryTexts[entry.Interface()] = show(entry)
		}
		for _, b := range []byte(entryTexts[entry.Interface()]) {
			h.add(int64(b))
		}
	}
}

func (h *hash) addAttempt(attempt reflect.Value) {
	h.addRow(attempt.Field(0))
	h.addFlag(attempt.Field(1).Bool())
	h.addRow(attempt.Field(2))
}

func (c call) draw(from reflect.Value) (h hash) {
	var step string
	if c.op == "try" {
		step = word()
	}
	src := rand.NewPCG(must(strconv.ParseUint(word(), 10, 64)), must(strconv.ParseUint(word(), 10, 64)))
	var kept int64
	var hit bool
	var sequence reflect.Value
	if name := map[string]string{"open": "Open", "run": "Run"}[c.op]; name != "" {
		sequence = invoke(from, name, src)[0]
	}
	for left := number(); left > 0; left-- {
		switch c.op {
		case "open":
			for win := range sequence.Seq() {
				h.addWin(win)
			}
			h.add(0)
		case "run":
			for attempt := range sequence.Seq() {
				h.addAttempt(attempt)
				if attempt.Field(2).IsNil() || left == 1 {
					break
				}
				left--
			}
		case "pick", "try":
			words = []string{step}
			name, add := "Pick", h.addWin
			if c.op == "try" {
				name, add = "Try", h.addAttempt
			}
			if got := invoke(from, name, src); got[1].Bool() {
				add(got[0])
			} else {
				h.add(0)
			}
		default:
			if c.op == "pull" {
				hit, kept = from.Interface().(table.Pity).Pull(src, kept)
			} else {
				hit, kept = from.Interface().(table.Featured).Roll(src, kept)
			}
			h.addFlag(hit)
			h.add(kept)
		}
	}
	return h
}
