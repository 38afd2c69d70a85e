package main

import (
	"bytes"
	"io"
	"os"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/rulesheet/rulesheet/internal/base/message"
	"github.com/rulesheet/rulesheet/internal/base/message/zh"
	"github.com/rulesheet/rulesheet/internal/base/terminal"
	"github.com/rulesheet/rulesheet/internal/base/termtext"
	"github.com/rulesheet/rulesheet/internal/base/yamltree"
	"github.com/rulesheet/rulesheet/schema/project"
)

const languageVariable = "RULESHEET_LANG"

var spokenLanguages = []string{"en", "zh"}

func languageFlag(flags *pflag.FlagSet) *choiceValue {
	language := &choiceValue{flag: "--lang", names: spokenLanguages}
	flags.Var(language, "lang", message.String("speak English (en) or Simplified Chinese (zh)"))
	return language
}

// chooseLanguage runs before the commands are built, since their help is worded then.
func chooseLanguage(args []string) error {
	flags := pflag.NewFlagSet("", pflag.ContinueOnError)
	flags.SetOutput(io.Discard)
	flags.ParseErrorsAllowlist.UnknownFlags = true
	flags.BoolP("help", "h", false, "")
	language, path := languageFlag(flags), flags.StringP("project", "p", "", "")
	_ = flags.Parse(args) // the command reports what is wrong with them
	if name := os.Getenv(languageVariable); language.value == "" && name != "" {
		language.flag = languageVariable
		if err := language.Set(name); err != nil {
			return err
		}
	}
	if language.value == "" {
		if file, err := project.Find(*path); err == nil {
			language.value = languageOf(file)
		}
	}
	speak(language.value)
	return nil
}

// followProject speaks the language of a project that was found by its sheets, unless the caller chose one.
func followProject(cmd *cobra.Command, file string) {
	if !cmd.Flags().Changed("lang") && os.Getenv(languageVariable) == "" {
		speak(languageOf(file))
	}
}

func speak(name string) {
	var language *message.Language
	if name == "zh" {
		language = zh.Language()
	}
	message.Speak(language)
}

// filled breaks Chinese sentences to fit w, if that is a terminal.
func filled(w io.Writer, text string) string { return termtext.Fill(text, terminal.FillWidth(w)) }

// languageOf returns a project file's `messages`, even if the rest of it is not valid YAML. Loading it reports any mistake.
func languageOf(file string) string {
	data, _ := os.ReadFile(file)
	// UTF-16 has zeros between the letters.
	if !bytes.Contains(bytes.ReplaceAll(data, []byte{0}, nil), []byte("messages")) {
		return ""
	}
	root, _ := yamltree.Parse(data)
	for line := range bytes.Lines(data) {
		if root == nil && bytes.HasPrefix(bytes.TrimPrefix(line, []byte("\ufeff")), []byte("messages:")) {
			root, _ = yamltree.Parse(line)
		}
	}
	return root.Get("messages").String()
}
