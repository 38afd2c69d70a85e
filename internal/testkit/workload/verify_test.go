package workload_test

import (
	"bytes"
	"strings"
	"testing"

	"github.com/rulesheet/rulesheet/codegen"
	"github.com/rulesheet/rulesheet/internal/testkit/testenv"
	"github.com/rulesheet/rulesheet/internal/testkit/workload"
	"github.com/rulesheet/rulesheet/schema/project"
)

func TestVerifyTakesOnlyTheSameRows(t *testing.T) {
	w, dir := workload.Workload{Tables: 2, Rows: 20}, t.TempDir()
	testenv.Check(t, w.WriteProject(dir))
	p, err := project.Load(dir, project.Options{})
	testenv.Check(t, err)
	var out bytes.Buffer
	testenv.Check(t, codegen.WriteJSON(&out, p.Build))
	testenv.Check(t, w.Verify([][]byte{out.Bytes()}))

	for name, edit := range map[string][2]string{
		"a lost row":      {`"Item #1003"`, `"gone"`},
		"a wrong float":   {`"rate":0.`, `"rate":1.`},
		"a wrong enum":    {`"rare"`, `"epic"`},
		"a wrong bool":    {`true`, `false`},
		"a longer list":   {`"skills":[`, `"skills":[1,`},
		"a lost column":   {`"category"`, `"other"`},
		"a broken ending": {"\n}}", ""},
	} {
		if w.Verify([][]byte{[]byte(strings.Replace(out.String(), edit[0], edit[1], 1))}) == nil {
			t.Errorf("%s passed", name)
		}
	}
	if w.Verify([][]byte{out.Bytes(), out.Bytes()}) == nil {
		t.Error("repeated rows passed")
	}
}
