package main

import (
	"errors"

	"github.com/spf13/cobra"

	"github.com/rulesheet/rulesheet/internal/base/message"
	"github.com/rulesheet/rulesheet/internal/command/template"
	"github.com/rulesheet/rulesheet/schema/project"
)

func templateCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "template [TABLE...] --out FILE.xlsx",
		Short: message.String("Write a workbook with notes, dropdowns and safe formats"),
		Long: message.String(`Write a workbook with a tab for each table. Each header has the column's rules as a note,
cells have dropdowns and ranges, and columns that Excel would damage are formatted as Text.

--with-data copies the rows in, with their edition tags. With --edition it copies that
edition's rows, patches applied.`),
		Example: message.String(`  rulesheet template --out design.xlsx --with-data    # move from CSV to Excel
  rulesheet template drops --out new-drops.xlsx       # an empty tab to fill in`),
		Args: cobra.ArbitraryArgs,
	}
	source := projectFlags(cmd)
	var opts template.Options
	cmd.Flags().StringVar(&opts.Out, "out", "", message.String("write the workbook to this `FILE`"))
	cmd.Flags().BoolVar(&opts.WithData, "with-data", false, message.String("copy in the rows that the tables have today"))
	cmd.Flags().BoolVar(&opts.Force, "force", false, message.String("replace the file if it exists"))
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		opts.Tables = args
		if opts.Out == "" {
			return message.Error("say where the workbook goes, as in --out design.xlsx")
		}
		p, err := source.load(cmd, project.Options{AllEditions: opts.WithData})
		if err != nil {
			return err
		}
		summary, err := template.Write(p, opts)
		if errors.Is(err, template.ErrUnreadable) {
			_ = refuseBlockers(cmd, p) // the status is the same
			cmd.PrintErrln(message.New("Nothing was written: {cause}.", err))
			return errSheets
		} else if err != nil {
			return err
		}
		cmd.Print(summary)
		return nil
	}
	return cmd
}
