package ingest_test

import (
	"flag"
	"testing"
)

func TestMain(m *testing.M) {
	// Property tests are repeatable, unless -rapid.seed asks for other cases.
	if err := flag.Set("rapid.seed", "1"); err != nil {
		panic(err)
	}
	m.Run()
}
