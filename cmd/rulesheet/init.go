package main

import (
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/rulesheet/rulesheet/internal/base/message"
	"github.com/rulesheet/rulesheet/internal/command/adopt"
)

func initCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "init [PATH...]",
		Short: message.String("Write a project file for the sheets that you have"),
		Long: message.String(`Write rulesheet.yaml from the CSV, TSV and Excel files at or under each PATH, by
default the project's folder. It carries over the schema of Luban, tabtoy or
Tableau, and elsewhere infers headers, layouts, types, enums, keys and refs. It
lists every cell that it left out, and every guess that is in doubt. With no
sheets it writes a small example.

It never replaces a file.`),
		Example: `  rulesheet init
  rulesheet init design/ balance.xlsx
  rulesheet init --for csharp,lua
  rulesheet init --header-row 3 --type-row 6 --first-row 7
  rulesheet init -p draft.yaml new/`,
		Args: cobra.ArbitraryArgs,
	}
	var opts adopt.Options
	cmd.Flags().StringVarP(&opts.Project, "project", "p", "",
		message.String("the project file to write, or its folder (default: here)"))
	rowFlag(cmd, &opts.Style.Names, "header-row", "the `ROW` that holds the column names in every sheet")
	rowFlag(cmd, &opts.Style.Types, "type-row", "the `ROW` that holds the types in every sheet")
	rowFlag(cmd, &opts.Style.First, "first-row", "the `ROW` where the data starts in every sheet")
	cmd.Flags().StringVar(&opts.Encoding, "encoding", "",
		message.String("the encoding of the text sheets that are not Unicode, such as gb18030"))
	usage := message.String("the `LANGUAGES` to generate, with commas between them: {languages:and} (default: go)", languages)
	cmd.Flags().Func("for", usage, func(names string) error {
		for name := range strings.SplitSeq(names, ",") {
			language := choiceValue{flag: "--for", names: languages}
			if err := language.Set(strings.TrimSpace(name)); err != nil {
				return err
			}
			opts.Languages = append(opts.Languages, language.value)
		}
		return nil
	})
	format := formatFlag(cmd, "text", "json")
	cmd.RunE = func(cmd *cobra.Command, paths []string) error {
		result, err := adopt.Init(paths, opts)
		if err != nil {
			return err
		}
		if *format == "json" {
			text, err := result.JSON()
			cmd.Print(text)
			if err == nil && len(result.Written) == 0 {
				return errSheets
			}
			return err
		}
		if len(result.Written) == 0 {
			cmd.PrintErr(filled(cmd.ErrOrStderr(), result.String()))
			return errSheets
		}
		cmd.Print(filled(cmd.OutOrStdout(), result.String()))
		return nil
	}
	return cmd
}

func rowFlag(cmd *cobra.Command, into *int, flag string, usage message.Template) {
	cmd.Flags().Func(flag, usage.Text().String(), func(text string) (err error) {
		*into, err = strconv.Atoi(text)
		if err != nil || *into < 1 {
			return message.Error("it takes a row's number, counted from 1")
		}
		return nil
	})
}
