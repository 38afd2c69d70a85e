package main

import (
	"github.com/spf13/cobra"

	"github.com/rulesheet/rulesheet/internal/command/adopt"
)

func initCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "init [PATH...]",
		Short: "Write a project file for the sheets that you have",
		Long: `Write rulesheet.yaml from the CSV, TSV and Excel files at or under each PATH, by
default the project's folder. It infers header rows, types, enums, keys and refs,
and says what it skipped. With no sheets it writes a small example.

It never replaces a file.`,
		Example: `  rulesheet init
  rulesheet init design/ balance.xlsx
  rulesheet init -p draft.yaml new/`,
		Args: cobra.ArbitraryArgs,
	}
	where := cmd.Flags().StringP("project", "p", "", "the project file to write, or its folder (default: here)")
	cmd.RunE = func(cmd *cobra.Command, paths []string) error {
		result, err := adopt.Init(*where, paths)
		if err != nil {
			return err
		}
		if len(result.Written) == 0 {
			cmd.PrintErr(result)
			return errSheets
		}
		cmd.Print(result)
		return nil
	}
	return cmd
}
