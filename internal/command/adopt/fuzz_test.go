package adopt_test

import (
	"path/filepath"
	"testing"

	"github.com/rulesheet/rulesheet/internal/command/adopt"
	"github.com/rulesheet/rulesheet/internal/testkit/testenv"
	"github.com/rulesheet/rulesheet/schema/diag"
	"github.com/rulesheet/rulesheet/schema/project"
)

// FuzzInit holds that whatever the sheets say, the draft is a valid project file that finds its columns.
func FuzzInit(f *testing.F) {
	f.Add("id,kind,tags,Skill1,Skill2\n1,a,x|y,1,\n2,b,,1,2\n3,a,z,,\n",
		"box;item_id;weight\na;1;0,5\na;2;1,5\nb;0;2\n")
	f.Add("##var,id,ids#sep=|\n##type,int,\"list,int\"\n##,名,\n,1,1|2\n",
		"name,value,type\nmax_hp,5,int\nthe_day,2026-03-04,\n")
	f.Add("Title\n\nid,level,exp\nint,int,long\n1,1,0\n# x\n2,2,5\n3,3,9\n", "item,a{n},null\nx,1:2|3:4,5%\n")
	f.Fuzz(func(t *testing.T, items, drops string) {
		dir := t.TempDir()
		testenv.Write(t, filepath.Join(dir, "items.csv"), items)
		testenv.Write(t, filepath.Join(dir, "drops.csv"), drops)
		result, err := adopt.Init(nil, adopt.Options{Project: dir})
		must(t, err)
		if len(result.Written) == 0 {
			return
		}
		p, err := project.Load(dir, project.Options{})
		must(t, err)
		for _, d := range p.Diagnostics {
			if d.Code == diag.MissingColumn || d.Code == diag.DuplicateColumn {
				t.Fatalf("%v\n%s", &d, testenv.Read(t, result.Written[0]))
			}
		}
	})
}
