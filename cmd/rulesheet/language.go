package main

import (
	"io"
	"os"
	"slices"
	"strings"
	"unicode"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/rulesheet/rulesheet/internal/base/message"
	"github.com/rulesheet/rulesheet/internal/base/message/zh"
	"github.com/rulesheet/rulesheet/internal/base/terminal"
	"github.com/rulesheet/rulesheet/internal/base/termtext"
	"github.com/rulesheet/rulesheet/internal/base/yamltree"
	"github.com/rulesheet/rulesheet/schema"
	"github.com/rulesheet/rulesheet/schema/project"
)

const languageVariable = "RULESHEET_LANG"

var spokenLanguages = []string{"en", "zh"}

// meansChinese tells zh, and what a reader of Chinese may write for it. Those others are refused, but in Chinese.
func meansChinese(name string) bool {
	name = strings.ToLower(name)
	isHan := func(r rune) bool { return unicode.Is(unicode.Han, r) }
	return strings.Contains(name, "zh") || name == "cn" || name == "chinese" || strings.ContainsFunc(name, isHan)
}

func languageFlag(flags *pflag.FlagSet) {
	usage := message.String("speak the language with this `NAME`: English (en) or Simplified Chinese (zh)")
	flags.Func("lang", usage, func(name string) error { return checkSpoken("--lang", name) })
}

func checkSpoken(setting, name string) error {
	if slices.Contains(spokenLanguages, name) {
		return nil
	}
	return message.Error("{setting} takes {names:or}, not {name:quoted}.", setting, spokenLanguages, name)
}

// explainLang adds the flag that a refused --lang may have been meant for.
func explainLang(cmd *cobra.Command, name string, refusal error) error {
	var other message.Text
	switch {
	case cmd.Flag("for") != nil && slices.Contains(languages, name):
		other = message.New("The language of generated code is chosen with --for.")
	case cmd.Flag("language") != nil:
		other = message.New("The language of the game's texts is chosen with --language.")
	}
	return message.Error("{refusal}{? {other}}", refusal, other)
}

// doubtLang speaks up where --lang names one of the game's translations, since the build would seem to be in it.
func doubtLang(cmd *cobra.Command, texts *schema.Languages) {
	if texts == nil || !cmd.Flags().Changed("lang") || cmd.Flag("language") == nil || cmd.Flags().Changed("language") {
		return
	}
	spoken, _, _ := strings.Cut(message.Tag(), "-")
	if at := slices.IndexFunc(texts.Others, func(name string) bool { return strings.HasPrefix(name, spoken) }); at >= 0 {
		cmd.PrintErrln(message.New("The game's texts stay in {source}: --lang is for rulesheet's own messages. To translate them, add --language {name}.",
			texts.Source, texts.Others[at]))
	}
}

// chooseLanguage runs before the commands are built, since their help is worded then.
func chooseLanguage(args []string) error {
	flags := pflag.NewFlagSet("", pflag.ContinueOnError)
	flags.SetOutput(io.Discard)
	flags.ParseErrorsAllowlist.UnknownFlags = true
	flags.BoolP("help", "h", false, "")
	given, path := flags.String("lang", "", ""), flags.StringP("project", "p", "", "")
	_ = flags.Parse(args) // the command reports what is wrong with them
	name, variable := *given, os.Getenv(languageVariable)
	if name != "en" && !meansChinese(name) {
		name = variable
	}
	if name == "" {
		if file, err := project.Find(*path); err == nil {
			name = languageOf(file)
		}
	}
	speak(name)
	if *given == "" && variable != "" {
		return checkSpoken(languageVariable, variable)
	}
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
	if meansChinese(name) {
		language = zh.Language()
	}
	message.Speak(language)
}

// filled breaks Chinese sentences to fit w, if that is a terminal.
func filled(w io.Writer, text string) string { return termtext.Fill(text, terminal.FillWidth(w)) }

// languageOf returns a project file's `messages`. Loading the file reports any mistake in it.
func languageOf(file string) string {
	data, _ := os.ReadFile(file)
	return yamltree.Peek(data, "messages").String()
}
