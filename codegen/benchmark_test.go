package codegen_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"github.com/rulesheet/rulesheet/codegen"
	"github.com/rulesheet/rulesheet/codegen/internal/golden/wide"
	"github.com/rulesheet/rulesheet/codegen/internal/golden/wide2"
	"github.com/rulesheet/rulesheet/internal/testkit/testenv"
	"github.com/rulesheet/rulesheet/schema"
)

// wideBuild fills the wide table. Another salt gives other values.
func wideBuild(tb testing.TB, rows int, salt int64) *schema.Build {
	dir := tb.TempDir()
	sheet := []byte(testenv.Read(tb, "testdata/wide/items.csv"))
	for i := range rows {
		sheet = fmt.Appendf(sheet, "%d,Item %d,A thing of some worth %d,%d,%d,%d,%d,%d,%d.25,%t,%d|%d|%d,%d\n",
			1000+i, i, salt, 1+i%3, i%100, i*7%10000, i%500, i%300, i%50, i%2 == 0, i%9, i%90, i%900, 1000+i*31%rows)
	}
	testenv.Write(tb, filepath.Join(dir, "items.csv"), string(sheet))
	testenv.Write(tb, filepath.Join(dir, "rulesheet.yaml"), testenv.Read(tb, "testdata/wide/rulesheet.yaml"))
	return load(tb, dir, "")
}

type wideDocument struct {
	Tables struct{ Items []wide.Item }
}

// This many rows take several pieces of JSON, which must come out in order.
func TestALargeTableIsTheSameEveryWay(t *testing.T) {
	b := wideBuild(t, 9000, 0)
	var document wideDocument
	if err := json.Unmarshal(exportJSON(t, b), &document); err != nil {
		t.Fatal(err)
	}
	loaded, err := wide.Load(bytes.NewReader(snapshot(t, b)))
	if err != nil || loaded.Items.Len() != 9000 || len(document.Tables.Items) != 9000 {
		t.Fatal("rows are missing", err)
	}
	for i, item := range document.Tables.Items {
		equal(t, *loaded.Items.Row(i), item)
	}
	flat, described := snapshot(t, b), snapshot(t, inFormat(2, b))
	if len(described) > len(flat)*11/10 {
		t.Errorf("format 2 takes %d bytes, and format 1 only %d", len(described), len(flat))
	}
	again, err := wide.Load(bytes.NewReader(described))
	if err != nil {
		t.Fatal(err)
	}
	equal(t, slices.Collect(again.Items.All()), slices.Collect(loaded.Items.All()))
	for _, file := range generate(t, b, codegen.GoOptions{Package: "wide"}) {
		if filepath.Ext(file.Name) == ".go" && len(file.Data) > 10_000 {
			t.Errorf("%s has %d bytes, so the rows were not embedded", file.Name, len(file.Data))
		}
	}
}

func BenchmarkLoad(b *testing.B) {
	build := wideBuild(b, 100_000, 0)
	data, text := snapshot(b, build), exportJSON(b, build)
	b.Run("format 1", func(b *testing.B) {
		for b.Loop() {
			if _, err := wide.Load(bytes.NewReader(data)); err != nil {
				b.Fatal(err)
			}
		}
		b.ReportMetric(float64(len(data)), "file-bytes")
	})
	described := snapshot(b, inFormat(2, build))
	b.Run("format 2", func(b *testing.B) {
		for b.Loop() {
			if _, err := wide2.Load(bytes.NewReader(described)); err != nil {
				b.Fatal(err)
			}
		}
		b.ReportMetric(float64(len(described)), "file-bytes")
	})
	b.Run("encoding-json", func(b *testing.B) {
		for b.Loop() {
			if err := json.Unmarshal(text, new(wideDocument)); err != nil {
				b.Fatal(err)
			}
		}
	})
}

func BenchmarkWriteJSON(b *testing.B) {
	build := wideBuild(b, 100_000, 0)
	var document wideDocument
	if err := json.Unmarshal(exportJSON(b, build), &document); err != nil {
		b.Fatal(err)
	}
	b.Run("WriteJSON", func(b *testing.B) {
		for b.Loop() {
			_ = codegen.WriteJSON(io.Discard, build)
		}
	})
	b.Run("encoding-json", func(b *testing.B) {
		for b.Loop() {
			_ = json.NewEncoder(io.Discard).Encode(document)
		}
	})
}

// BenchmarkCompile times go build after a change to the sheet. 1,800 rows is close to the most that stay literals.
func BenchmarkCompile(b *testing.B) {
	for _, rows := range []int{100, 1800, 100_000} {
		b.Run(fmt.Sprint(rows, " rows"), func(b *testing.B) {
			dir := b.TempDir()
			testenv.Write(b, filepath.Join(dir, "go.mod"), "module game\ngo 1.23\n")
			change := func() {
				build := wideBuild(b, rows, time.Now().UnixNano())
				writeFiles(b, dir, generate(b, build, codegen.GoOptions{Package: "game", Standalone: "game"}))
			}
			change()
			goCommand(b, dir, "build", ".")
			for b.Loop() {
				b.StopTimer()
				change()
				b.StartTimer()
				goCommand(b, dir, "build", ".")
			}
		})
	}
}
