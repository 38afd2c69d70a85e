package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rulesheet/rulesheet/internal/testkit/doctest"
	"github.com/rulesheet/rulesheet/internal/testkit/testenv"
)

func TestManual(t *testing.T) {
	pages, err := filepath.Glob(filepath.Join(testenv.Root(t), "docs", "*.md"))
	if err != nil {
		t.Fatal(err)
	}
	for _, page := range append(pages, filepath.Join(testenv.Root(t), "README.md")) {
		if text, err := os.ReadFile(page); err == nil && strings.Contains(string(text), doctest.Mark) {
			t.Run(filepath.Base(page), func(t *testing.T) {
				t.Parallel()
				doctest.Run(t, page, *update, "rulesheet", "lua5.4")
			})
		}
	}
}
