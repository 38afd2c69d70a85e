package main

import (
	"slices"

	"github.com/spf13/cobra"

	"github.com/rulesheet/rulesheet/internal/base/message"
	"github.com/rulesheet/rulesheet/internal/command/output"
	"github.com/rulesheet/rulesheet/schema/project"
)

func genCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "gen",
		Short: "Check the sheets, then write the Go package",
		Long: `Check the sheets, then write the Go package, and that of each target with its own folder.
With errors, nothing is written. Files that rulesheet did not write are never touched.`,
		Example: `  rulesheet gen
  rulesheet gen --check                         # in CI: fail if the package is stale
  rulesheet gen --target client --out clientdata`,
	}
	source := projectFlags(cmd)
	var opts output.GenOptions
	targetFlag(cmd, &opts.Target)
	pathFlag(cmd, &opts.Out, "out", "write the package to this `DIR`, not to go.out")
	cmd.Flags().BoolVar(&opts.Check, "check", false, "write nothing, and fail if the package is stale")
	watching := cmd.Flags().Bool("watch", false, "stay running, and do it again whenever a sheet is saved")
	cmd.MarkFlagsMutuallyExclusive("check", "watch")
	gen := func(loading project.Options) error {
		p, err := source.loadValid(cmd, loading)
		if err != nil {
			return err
		}
		packages, err := output.Gen(p.Build, opts)
		if err != nil {
			return err
		}
		return reportGen(cmd, packages, opts.Check)
	}
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		if *watching {
			return source.watch(cmd, opts.Target, gen)
		}
		return gen(project.Options{})
	}
	return cmd
}

func reportGen(cmd *cobra.Command, packages []output.Changes, check bool) (err error) {
	for _, changes := range packages {
		if check && !changes.None() {
			cmd.PrintErr(changes.Listing())
			err = errSheets
		} else {
			cmd.Println(changes.Summary())
		}
	}
	if err != nil {
		advice := message.New("Run `rulesheet gen`, and commit what it writes.")
		if slices.ContainsFunc([]string{"project", "edition", "target", "out"}, cmd.Flags().Changed) {
			advice = message.New("Run this command without --check, and commit what it writes.")
		}
		cmd.PrintErrln(message.Join(message.New("The generated code does not match the sheets."), advice))
	}
	return err
}
