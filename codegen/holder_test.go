package codegen_test

import (
	"bytes"
	"fmt"
	"strings"
	"sync"
	"testing"

	"github.com/rulesheet/rulesheet/codegen/internal/golden/sample"
	"github.com/rulesheet/rulesheet/codegen/table"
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
