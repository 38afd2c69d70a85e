package testenv

import (
	"flag"
	"strconv"
	"testing"
)

// Seeded makes a test's rapid properties repeatable, with that many checks
// each, unless -rapid.seed asks for other cases.
func Seeded(tb testing.TB, checks int) {
	tb.Helper()
	if flag.Lookup("rapid.seed").Value.String() != "0" {
		return
	}
	for name, value := range map[string]string{"rapid.seed": "1", "rapid.checks": strconv.Itoa(checks), "rapid.nofailfile": "true"} {
		before := flag.Lookup(name).Value.String()
		Check(tb, flag.Set(name, value))
		tb.Cleanup(func() { _ = flag.Set(name, before) })
	}
}
