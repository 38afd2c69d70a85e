package main

import (
	"slices"

	"github.com/spf13/cobra"

	"github.com/rulesheet/rulesheet/internal/base/message"
	"github.com/rulesheet/rulesheet/internal/command/output"
	"github.com/rulesheet/rulesheet/schema/project"
)

// languages lists those in which code is generated.
var languages = []string{"go", "csharp", "typescript", "lua"}

func genCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "gen",
		Short: message.String("Check the sheets, then write the code"),
		Long: message.String(
			`Check the sheets, then write the code in each language that has a folder, for the project and for each target.
With errors, nothing is written. Files that rulesheet did not write are never touched.`),
		Example: message.String(`  rulesheet gen
  rulesheet gen --check                         # in CI: fail if the code is stale
  rulesheet gen --target client --out clientdata`),
	}
	source := projectFlags(cmd)
	var opts output.GenOptions
	targetFlag(cmd, &opts.Target)
	source.languageFlag(cmd)
	language := &choiceValue{flag: "--for", names: languages}
	cmd.Flags().Var(language, "for", message.String("write only this language: {languages:or}", languages))
	pathFlag(cmd, &opts.Out, "out", "write one language to this `DIR`, not to its own folder")
	cmd.Flags().BoolVar(&opts.Check, "check", false, message.String("write nothing, and fail if the code is stale"))
	watching := cmd.Flags().Bool("watch", false, message.String("stay running, and do it again whenever a sheet is saved"))
	excludeFlags(cmd, "check", "watch")
	gen := func(loading project.Options) error {
		p, err := source.loadValid(cmd, loading)
		if err != nil {
			return err
		}
		opts.Language = language.value
		packages, err := output.Gen(p.Build, opts)
		if err != nil {
			return err
		}
		err = reportGen(cmd, packages, opts.Check)
		if !opts.Check && slices.ContainsFunc(packages, func(c output.Changes) bool { return c.Stale != nil }) {
			source.sayLanguage(cmd)
		}
		return err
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
		if slices.ContainsFunc([]string{"project", "edition", "target", "for", "language", "out"}, cmd.Flags().Changed) {
			advice = message.New("Run this command without --check, and commit what it writes.")
		}
		cmd.PrintErrln(message.Join(message.New("The generated code does not match the sheets."), advice))
	}
	return err
}
