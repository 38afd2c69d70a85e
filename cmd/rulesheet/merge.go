package main

import (
	"errors"

	"github.com/spf13/cobra"

	"github.com/rulesheet/rulesheet/internal/base/message"
	"github.com/rulesheet/rulesheet/internal/base/termtext"
	"github.com/rulesheet/rulesheet/internal/command/merge"
)

// maxConflictsShown keeps git's own report in sight. `check` lists them all.
const maxConflictsShown = 20

func mergeCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "merge BASE OURS THEIRS",
		Short: message.String("Merge two sides' edits to a workbook or a text sheet"),
		Long: message.String(`Merge two sides' edits to a workbook or a text sheet, cell by cell, and write the result to OURS.
It is meant to be called by git; --install sets that up.

A cell that both sides changed gets the three values between conflict markers, and the status is 1.
What cannot be merged faithfully leaves OURS as it was, also with status 1.`),
		Example: `  rulesheet merge --install
  rulesheet merge base.xlsx items.xlsx theirs.xlsx --path sheets/items.xlsx`,
	}
	var request merge.Request
	cmd.Flags().StringVar(&request.Path, "path", "",
		message.String("the file's `NAME` in the project, which gives its keys and layout (default: OURS)"))
	cmd.Flags().StringVarP(&request.Project, "project", "p", "",
		message.String("the project file or its folder, at `PATH` (default: whichever reads the file)"))
	install := cmd.Flags().Bool("install", false,
		message.String("make git use rulesheet to merge sheets and to show workbooks' changes"))
	excludeFlags(cmd, "install", "path", "project")
	cmd.Args = func(cmd *cobra.Command, args []string) error {
		if *install {
			return exactArgs(0)(cmd, args)
		}
		return exactArgs(3)(cmd, args)
	}
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if *install {
			return installMerge(cmd)
		}
		request.Base, request.Ours, request.Theirs = args[0], args[1], args[2]
		request.Found = func(file string) { followProject(cmd, file) }
		return runMerge(cmd, request)
	}
	return cmd
}

func installMerge(cmd *cobra.Command) error {
	changed, err := merge.Install()
	if err != nil {
		return err
	}
	cmd.Println(message.String("git now merges this clone's sheets with rulesheet, which must be on PATH."))
	if changed {
		cmd.Println(message.String("Commit .gitattributes, and run `rulesheet merge --install` once in every other clone."))
	}
	return nil
}

func runMerge(cmd *cobra.Command, request merge.Request) error {
	say := func(template message.Template, args ...any) {
		cmd.PrintErrln(termtext.ForLog(filled(cmd.ErrOrStderr(), termtext.Safe(message.String(template, args...)))))
	}
	result, err := merge.Run(request)
	if refusal, ok := errors.AsType[*merge.Refusal](err); ok {
		say("{file}: not merged. {reason}", request.Name(), refusal.Reason)
		say("The file is our version, with none of their edits. Take one side's version, and make the other's edits in it again.")
		return errSheets
	} else if err != nil {
		return err
	}
	for _, note := range result.Notes {
		say("{file}: note: {note}", request.Name(), note)
	}
	for _, conflict := range result.Conflicts[:min(len(result.Conflicts), maxConflictsShown)] {
		say("{place}: conflict: {conflict}", conflict.Place, conflict.Message)
	}
	if len(result.Conflicts) == 0 {
		return nil
	}
	say("{file}: merged, but {count:# cell is|# cells are} in conflict. Search for <<<<<<< and type the right value over each.",
		request.Name(), len(result.Conflicts))
	return errSheets
}
