package main

import (
	"github.com/spf13/cobra"

	"github.com/rulesheet/rulesheet/internal/base/message"
	"github.com/rulesheet/rulesheet/internal/command/report"
	"github.com/rulesheet/rulesheet/schema/project"
)

func reportCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "report --out FILE.html",
		Short: message.String("Write a web page of the problems, tables and odds"),
		Long: message.String(`Write one web page, which works offline, with the problems, the tables, and pictures of the odds.

It is written even if the sheets have errors, and the exit status is then 1. It holds
every table and column, those for the server alone too.`),
		Example: `  rulesheet report --out report.html
  rulesheet report --edition korea --out korea.html`,
	}
	source := projectFlags(cmd)
	out := cmd.Flags().String("out", "", message.String("write the page to this `FILE`"))
	title := cmd.Flags().String("title", "", message.String("the `TEXT` that heads the page (default: the Go package's name)"))
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		if *out == "" {
			return message.Error("say where the page goes, as in --out report.html")
		}
		p, err := source.load(cmd, project.Options{AllEditions: true})
		if err != nil {
			return err
		}
		page := report.New(p, *title)
		if err := page.Write(*out); err != nil {
			return err
		}
		cmd.Println(message.New("Wrote {file}, with {errors:# error|# errors} and {warnings:# warning|# warnings}.",
			*out, page.Errors, page.Warnings))
		if page.Errors > 0 {
			return errSheets
		}
		return nil
	}
	return cmd
}
