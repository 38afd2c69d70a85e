package main

import (
	"context"
	"encoding/json"
	"os"
	"path/filepath"
	"testing"

	"github.com/rulesheet/rulesheet/internal/testkit/servetest"
	"github.com/rulesheet/rulesheet/internal/testkit/testenv"
)

func TestEachGameFollowsItsSheetsAndNothingIsLeft(t *testing.T) {
	output, input, err := os.Pipe()
	testenv.Check(t, err)
	t.Chdir(testenv.Root(t))
	temporary := t.TempDir()
	t.Setenv("TMPDIR", temporary)
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	ended := make(chan error, 1)
	go func() {
		defer func() { _ = input.Close() }()
		ended <- run(ctx, input, []string{"--addr", "127.0.0.1:0", "--format", "json"})
	}()
	var server struct{ URL string }
	if err := json.NewDecoder(output).Decode(&server); err != nil {
		t.Fatal(err, <-ended)
	}
	for _, dir := range testenv.RuleSets(t) {
		game := filepath.Base(dir)
		servetest.Await(t, server.URL+"tables/"+game, `"file":"`+game+`.snapshot","problem":""`)
	}
	stop()
	<-ended
	if left, _ := os.ReadDir(temporary); len(left) > 0 {
		t.Errorf("it left %v", left)
	}
}
