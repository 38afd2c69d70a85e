package codegen_test

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/rulesheet/rulesheet/codegen/internal/golden/sample"
	"github.com/rulesheet/rulesheet/codegen/table"
	"github.com/rulesheet/rulesheet/internal/testkit/testenv"
)

// Run this with -race too.
func TestReloadWhileGamesRun(t *testing.T) {
	holder := table.NewHolder(sample.Embedded(), sample.Load)
	event := snapshot(t, load(t, "testdata/sample", "event"))
	var group sync.WaitGroup
	for _, data := range [][]byte{event, stored(t), event[:len(event)-1]} {
		group.Go(func() {
			for range 50 {
				if err := holder.Reload(bytes.NewReader(data)); (err != nil) != (len(data) == len(event)-1) {
					t.Errorf("reloading %d bytes gives %v", len(data), err)
				}
			}
		})
		group.Go(func() {
			for range 50 {
				s := holder.Tables()
				use(t, s)
				if _, plain := s.Items.GetByName("Sword"); plain != (s.Digest() == sample.Embedded().Digest()) {
					t.Error("the tables are a mixture of two snapshots")
				}
			}
		})
	}
	group.Wait()

	before := holder.Tables()
	if err := holder.ReloadFile("testdata/sample/items.csv"); !strings.Contains(fmt.Sprint(err), "items.csv: damaged snapshot") ||
		holder.Tables() != before {
		t.Errorf("reloading a sheet gives %v", err)
	}
}

func TestAHolderFollowsAFile(t *testing.T) {
	event, plain := snapshot(t, load(t, "testdata/sample", "event")), stored(t)
	path := filepath.Join(t.TempDir(), "tables.snapshot")
	synctest.Test(t, func(t *testing.T) {
		holder := table.NewHolder(sample.Embedded(), sample.Load)
		reports := make(chan error, 100)
		go holder.Follow(t.Context(), path, time.Second, func(err error) { reports <- err })
		for i, step := range []struct {
			data    []byte
			want    error
			isPlain bool
		}{
			{nil, fs.ErrNotExist, true}, {event, nil, false}, {plain[:100], table.ErrDamaged, false},
			{nil, fs.ErrNotExist, false}, {plain, nil, true},
		} {
			_ = os.Remove(path)
			if step.data != nil {
				testenv.Write(t, path, string(step.data))
			}
			time.Sleep(5 * time.Second)
			synctest.Wait()
			if len(reports) != 1 {
				t.Fatalf("step %d was reported %d times", i, len(reports))
			}
			isPlain := holder.Tables().Digest() == sample.Embedded().Digest()
			if err := <-reports; !errors.Is(err, step.want) || isPlain != step.isPlain {
				t.Errorf("step %d gave %v, and plain tables: %t", i, err, isPlain)
			}
		}
	})
}
