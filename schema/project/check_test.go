package project_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/rulesheet/rulesheet/internal/testkit/testenv"
	"github.com/rulesheet/rulesheet/schema/project"
)

// In a test, hand the error to t.Fatal.
func ExampleCheck() {
	if err := project.Check("../../rules/tiles"); err != nil {
		fmt.Println(err)
		return
	}
	fmt.Println("The sheets are sound.")
	// Output: The sheets are sound.
}

func TestCheckSeesEveryEditionAndNoWarning(t *testing.T) {
	const files = `
-- rulesheet.yaml --
version: 1
editions:
  korea: {patch: {items: korea.csv}}
tables:
  items: {source: items.csv, key: id, columns: {id: int, price: int}}
-- items.csv --
id,price,undeclared
1,10,x
-- korea.csv --
id,price
`
	if err := project.Check(testenv.Folder(t, files+"1,20\n")); err != nil {
		t.Error(err)
	}
	err := project.Check(testenv.Folder(t, files+"1,free\n"))
	if err == nil || !strings.HasPrefix(err.Error(), "1 error in the sheets:\n[type, edition korea] korea.csv, B2: ") {
		t.Errorf("got %v", err)
	}
	if project.Check(t.TempDir()) == nil {
		t.Error("a folder with no project passes")
	}
}
