package main

import (
	"cmp"
	"errors"
	"slices"

	"github.com/spf13/cobra"

	"github.com/rulesheet/rulesheet/internal/base/message"
	"github.com/rulesheet/rulesheet/internal/base/terminal"
	"github.com/rulesheet/rulesheet/internal/base/termtext"
	"github.com/rulesheet/rulesheet/internal/command/diff"
	"github.com/rulesheet/rulesheet/internal/print/diagprint"
	"github.com/rulesheet/rulesheet/internal/print/diffprint"
)

func diffCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "diff OLD [NEW]",
		Short: message.String("Show which rows changed, and how the odds moved"),
		Long: message.String(`Show which rows changed, and how the odds moved.

OLD and NEW are each a project's path or a git revision. NEW is the working tree
unless given, and so is OLD when two editions are compared. The status is 0
whether or not anything differs, and 1 if NEW has errors.

With --breaking it is also 1 if the change would harm what is already out: an enum
member renumbered or removed, a key gone from a permanent table, a named key gone
or moved, or a snapshot that programs built from OLD would refuse.`),
		Example: message.String(`  rulesheet diff HEAD                               # what is not committed yet
  rulesheet diff origin/main... --format markdown   # what this branch changes
  rulesheet diff v1.4.0 v1.5.0
  rulesheet diff v1.4.0 --breaking                  # can the released game take this data?
  rulesheet diff --new-edition korea                # how an edition differs from the plain build`),
		Args: atMostArgs(2),
	}
	source, format := projectFlags(cmd), formatFlag(cmd, diffprint.Formats...)
	var oldEdition, newEdition string
	nameFlag(cmd, &oldEdition, "old-edition", "use the edition with this `NAME` for OLD")
	nameFlag(cmd, &newEdition, "new-edition", "use the edition with this `NAME` for NEW")
	breaking := cmd.Flags().Bool("breaking", false, message.String("fail if the change would harm the programs or saves of OLD"))
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if slices.Contains(args, "") {
			return message.Error("diff was given an empty version. Name a project or a git revision, as in `rulesheet diff HEAD`")
		}
		args = append(args, "", "")
		if args[0] == "" && oldEdition == "" && newEdition == "" {
			return message.Error("diff needs a version to compare with, as in `rulesheet diff HEAD`. {help}", seeHelp(cmd))
		}
		progress := terminal.StartProgress(cmd.ErrOrStderr())
		result, err := diff.Run(diff.Request{
			Old: args[0], New: args[1], Project: source.path, Progress: progress.Set, Breaking: *breaking,
			OldEdition: cmp.Or(oldEdition, source.edition), NewEdition: cmp.Or(newEdition, source.edition),
		})
		progress.Stop()
		if broken, ok := errors.AsType[*diff.BrokenError](err); ok {
			if *format != "json" {
				cmd.PrintErr(termtext.Safe(message.String("In {version}:", broken.Version)), "\n\n")
			}
			return refuse(cmd, diagprint.Broken(broken.File, broken.Text, broken.Err), errCall)
		}
		if err != nil {
			return err
		}
		passes := result.Errors == 0 && len(result.Changes[0].Breaks) == 0
		if err := diffprint.Print(cmd.OutOrStdout(), *format, result.Changes); err != nil || passes {
			return err
		}
		return errSheets
	}
	return cmd
}
