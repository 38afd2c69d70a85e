package main

import (
	"encoding/json"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/rulesheet/rulesheet/internal/base/message"
	"github.com/rulesheet/rulesheet/internal/testkit/testenv"
)

var (
	usersText = regexp.MustCompile("\"(?:[^\"\\\\]|\\\\.)*\"|`[^`]*`")
	// english matches a phrase with one of the words that hardly a sentence lacks.
	english = regexp.MustCompile(`(?i)\b[a-z]+ (an?|the|is|are|of|to|in|and|or|not|has|for|with) [a-z]+\b`)
	// wording matches the lines of our JSON formats that are for people.
	wording = regexp.MustCompile(`(?m)^\s*"(?:message|hint|description)": (".*"),?$`)
)

// speaking runs rulesheet in this process. The language is the whole process's, so no such test is parallel.
func speaking(t *testing.T, language string, args ...string) (status int, output string) {
	t.Cleanup(func() { message.Speak(nil) })
	var out strings.Builder
	return run(append(args, "--lang", language), &out, &out), out.String()
}

// refuseEnglish allows what is quoted, and what the project file itself says.
func refuseEnglish(t *testing.T, text, projectFile string) {
	t.Helper()
	for _, phrase := range english.FindAllString(usersText.ReplaceAllString(text, "…"), -1) {
		if !strings.Contains(projectFile, phrase) {
			t.Errorf("%q is English, in: %s", phrase, text)
		}
	}
}

func TestABrokenProjectFileStillSetsTheLanguage(t *testing.T) {
	t.Cleanup(func() { message.Speak(nil) })
	for name, text := range map[string]string{
		"with a mark": "\ufeffmessages: zh\ntables: [\n",
		"in UTF-16":   "\xff\xfe" + strings.Join(strings.Split("messages: zh\ntables: [\n", ""), "\x00") + "\x00",
		"in GBK":      "messages: zh\nversion: 1 # \xd6\xd0\xce\xc4\n",
		"in conflict": "messages: zh\n<<<<<<< HEAD\n",
	} {
		file := filepath.Join(t.TempDir(), "rulesheet.yaml")
		testenv.Check(t, os.WriteFile(file, []byte(text), 0o644))
		var out strings.Builder
		run([]string{"check", "-p", file}, &out, &out)
		if !strings.Contains(out.String(), "错误[project]") {
			t.Errorf("%s: %s", name, out.String())
		}
	}
}

func TestEveryCaseIsTheSameInBothLanguages(t *testing.T) {
	for _, file := range testenv.Cases(t) {
		t.Run(filepath.Base(filepath.Dir(file)), func(t *testing.T) {
			// JSON has the codes and places, and GitLab's format the fingerprints.
			passes := false
			for _, format := range []string{"json", "gitlab"} {
				wantStatus, want := speaking(t, "en", "check", "-p", file, "--format", format)
				status, got := speaking(t, "zh", "check", "-p", file, "--format", format)
				if status != wantStatus || wording.ReplaceAllString(got, "") != wording.ReplaceAllString(want, "") {
					t.Fatalf("in English, status %d and\n%s\nIn Chinese, status %d and\n%s", wantStatus, want, status, got)
				}
				for _, line := range wording.FindAllStringSubmatch(got, -1) {
					var text string
					testenv.Check(t, json.Unmarshal([]byte(line[1]), &text))
					refuseEnglish(t, text, testenv.Read(t, file))
				}
				passes = status == 0
				if !wording.MatchString(got) {
					break
				}
			}
			if passes {
				sameBytes(t, "export", "-p", file, "--format", "jsonschema", "--out")
			} else {
				sameBytes(t, "check", "-p", file, "--write-baseline")
			}
		})
	}
}

// sameBytes runs a command, whose last flag takes the file to write, in both languages.
func sameBytes(t *testing.T, args ...string) {
	var written []string
	for _, language := range spokenLanguages {
		out := filepath.Join(t.TempDir(), "out.json")
		status, output := speaking(t, language, append(args, out)...)
		data, err := os.ReadFile(out)
		if err != nil && status == 0 {
			t.Fatal(err, output)
		}
		written = append(written, string(data))
	}
	if written[0] != written[1] {
		t.Errorf("%v wrote\n%s\nand in Chinese\n%s", args, written[0], written[1])
	}
}

func TestHelpIsInChinese(t *testing.T) {
	for _, command := range append(rootCommand().Commands(), rootCommand()) {
		status, help := speaking(t, "zh", append(strings.Fields(command.CommandPath())[1:], "--help")...)
		if status != 0 || !strings.Contains(help, "用法：") {
			t.Errorf("%s: status %d, and %s", command.Name(), status, help)
		}
		refuseEnglish(t, help, "")
	}
}
