package main

import (
	"context"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/rulesheet/rulesheet/internal/testkit/testenv"
)

func TestServeOpensItsPage(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("the browser's stand-in is Linux's xdg-open")
	}
	dir := testenv.Folder(t, `
-- rulesheet.yaml --
version: 1
tables:
  items: {source: items.csv, columns: {id: int}}
-- items.csv --
id
1
-- bin/xdg-open --
#!/bin/sh
echo "$1" >"$0.opened"
`)
	opener := filepath.Join(dir, "bin", "xdg-open")
	if err := os.Chmod(opener, 0o700); err != nil {
		t.Fatal(err)
	}
	t.Setenv("PATH", filepath.Dir(opener))
	ctx, stop := context.WithTimeout(t.Context(), 2*time.Minute)
	defer stop()
	var opened []byte
	var said strings.Builder
	root := rootCommand()
	root.SetArgs([]string{"serve", "--open", "--addr", "127.0.0.1:0", "-p", dir})
	root.SetOut(&said)
	root.SetErr(io.Discard)
	ended := make(chan error, 1)
	go func() { ended <- root.ExecuteContext(ctx) }()
	for ; len(opened) == 0 && len(ended) == 0; time.Sleep(10 * time.Millisecond) {
		opened, _ = os.ReadFile(opener + ".opened")
	}
	stop()
	address := strings.TrimSpace(string(opened))
	if err := <-ended; err != nil || !strings.HasPrefix(address, "http://127.0.0.1:") || !strings.Contains(said.String(), address) {
		t.Errorf("it opened %q, said %q and ended with %v", address, said.String(), err)
	}
}
