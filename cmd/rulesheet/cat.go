package main

import (
	"errors"
	"os"

	"github.com/spf13/cobra"

	"github.com/rulesheet/rulesheet/internal/base/message"
	"github.com/rulesheet/rulesheet/internal/base/termtext"
	"github.com/rulesheet/rulesheet/internal/command/cat"
	"github.com/rulesheet/rulesheet/schema/diag"
)

func catCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "cat FILE",
		Short: message.String("Print a sheet file as stable text"),
		Long: message.String(`Print every cell of a CSV, TSV or Excel file. It needs no project.

To make git diff show what changed in a workbook, run these once in a repository:

  echo '*.xls[xm] diff=rulesheet' >> .gitattributes
  git config diff.rulesheet.textconv 'rulesheet cat'`),
		Example: `  rulesheet cat design.xlsx
  rulesheet cat --format json --encoding gb18030 items.csv`,
		Args: exactArgs(1),
	}
	format := formatFlag(cmd, "text", "json")
	encoding := cmd.Flags().String("encoding", "", message.String("a text file's encoding, such as gb18030"))
	delimiter := cmd.Flags().String("delimiter", "", message.String(`the character between a text file's cells, or "tab"`))
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		opts, err := cat.ParseOptions(*encoding, *delimiter)
		if err != nil {
			return err
		}
		file, err := cat.Read(args[0], opts)
		if found, ok := errors.AsType[*diag.Diagnostic](err); ok {
			// A converter that fails stops `git log -p`, and git tells it from a hook in no other way.
			if os.Getenv("GIT_EXEC_PATH") != "" && os.Getenv("GIT_INDEX_FILE") == "" && *format == "text" {
				if data, err := os.ReadFile(args[0]); err == nil {
					return cat.WriteUnreadable(cmd.OutOrStdout(), data, found)
				}
			}
			cmd.PrintErrln(termtext.Safe(message.String("error[{code}] {problem}", found.Code, found)))
			return errSheets
		} else if err != nil {
			return err
		}
		if *format == "json" {
			return file.WriteJSON(cmd.OutOrStdout())
		}
		return file.WriteText(cmd.OutOrStdout())
	}
	return cmd
}
