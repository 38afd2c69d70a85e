package diag_test

import (
	"fmt"
	"testing"

	"github.com/rulesheet/rulesheet/schema/diag"
)

func TestPrintingShowsTheMessage(t *testing.T) {
	place := diag.Place{File: "a.xlsx", Sheet: "Drops", Row: 7, Col: 3}
	d := diag.Diagnostic{Message: "It is blank.", Hint: "Fill it in.", Place: place}
	const want = "a.xlsx, sheet Drops, C7: It is blank. Fill it in."
	//nolint:staticcheck // String gives only the place, so %s is not the same.
	for _, got := range []string{fmt.Sprint(d), fmt.Sprint(&d), fmt.Sprintf("%s", d)} {
		if got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
	if got := d.String(); got != place.String() {
		t.Errorf("String gives %q, not the place", got)
	}
}
