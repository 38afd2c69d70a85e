package main

import (
	"errors"
	"runtime/debug"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/rulesheet/rulesheet/internal/base/lists"
	"github.com/rulesheet/rulesheet/internal/base/message"
)

// commands lists every command, in the order that help shows them.
var commands = []func() *cobra.Command{
	initCommand, checkCommand, genCommand, exportCommand, textsCommand, oddsCommand, diffCommand, mergeCommand,
	reportCommand, serveCommand, templateCommand, catCommand, explainCommand, schemaCommand, versionCommand,
}

func rootCommand() *cobra.Command {
	cobra.EnableCommandSorting = false
	root := &cobra.Command{
		Use: "rulesheet",
		Long: message.String(`rulesheet checks a game's rule tables, kept in Excel or CSV, and compiles
them to typed Go, C#, TypeScript and Lua.

Exit status: 0 for no errors; 1 for errors in the sheets, or stale output;
2 for a wrong call, a bad project file, or output that cannot be written.`),
		Example: message.String(`  rulesheet init sheets/    # write rulesheet.yaml from the sheets that you have
  rulesheet check           # find every error, each at its cell
  rulesheet gen             # write the code`),
		Version:       version(),
		SilenceErrors: true,
		SilenceUsage:  true,
		// Leaves the flags after a misspelt command unread, so that the command is what is reported.
		FParseErrWhitelist: cobra.FParseErrWhitelist{UnknownFlags: true},
		Args:               cobra.ArbitraryArgs,
		RunE:               refuseCommand,
	}
	root.SetVersionTemplate("rulesheet {{.Version}}\n")
	root.SetUsageFunc(printUsage)
	languageFlag(root.PersistentFlags())
	root.SetFlagErrorFunc(explainFlagError)
	root.SetHelpCommand(helpCommand())
	for _, build := range commands {
		root.AddCommand(withArgsHint(build()))
	}
	return root
}

// refuseCommand runs when the arguments name no command.
func refuseCommand(root *cobra.Command, args []string) error {
	if len(args) == 0 {
		root.PrintErr(root.Long, "\n\n", root.UsageString())
		return errCall
	}
	names := lists.Map(root.Commands(), (*cobra.Command).Name)
	return message.Error("there is no command {name:quoted}.{? {suggestion}} {help}",
		args[0], message.DidYouMean(args[0], names), seeHelp(root))
}

// helpCommand replaces cobra's, which succeeds on an unknown topic.
func helpCommand() *cobra.Command {
	return &cobra.Command{
		Use:     "help [COMMAND]",
		Short:   message.String("Describe a command"),
		Example: "  rulesheet help check",
		RunE: func(cmd *cobra.Command, args []string) error {
			topic, rest, err := cmd.Root().Find(args)
			if err != nil || len(rest) > 0 && !topic.HasParent() {
				return refuseCommand(cmd.Root(), args)
			}
			topic.InitDefaultHelpFlag()
			return topic.Help()
		},
	}
}

// release is set by the linker in released binaries.
var release string

func version() string {
	if release != "" {
		return release
	}
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		return info.Main.Version
	}
	return "(devel)"
}

func versionCommand() *cobra.Command {
	return &cobra.Command{
		Use:     "version",
		Short:   message.String("Print the version"),
		Example: "  rulesheet version",
		Run:     func(cmd *cobra.Command, _ []string) { cmd.Println("rulesheet", version()) },
	}
}

// addCompletion adds cobra's command, which keeps the output that root has now, and makes it refuse an unknown shell.
func addCompletion(root *cobra.Command) {
	root.InitDefaultCompletionCmd()
	if cmd, _, err := root.Find([]string{"completion"}); err == nil && cmd != root {
		cmd.Short = message.String("Print a script that completes commands in a shell")
		cmd.Example = "  source <(rulesheet completion bash)"
		cmd.Args = cobra.ArbitraryArgs
		cmd.RunE = func(*cobra.Command, []string) error {
			return message.Error("completion needs a shell: bash, zsh, fish or powershell")
		}
	}
}

func explainFlagError(cmd *cobra.Command, err error) error {
	if unknown, ok := errors.AsType[*pflag.NotExistError](err); ok {
		var names []string
		cmd.Flags().VisitAll(func(flag *pflag.Flag) { names = append(names, "--"+flag.Name) })
		name := "--" + unknown.GetSpecifiedName()
		if group := unknown.GetSpecifiedShortnames(); group != "" {
			name = "-" + group
		}
		suggestion := message.DidYouMean(name, names)
		if name == "--language" {
			suggestion = message.New("Did you mean {nearest:quoted}?", "--lang")
		}
		return message.Error("{command} has no flag {flag}.{? {suggestion}} {help}", cmd.Name(), name, suggestion, seeHelp(cmd))
	}
	if invalid, ok := errors.AsType[*pflag.InvalidValueError](err); ok {
		switch invalid.GetFlag().Name {
		case "format":
			return invalid.Unwrap()
		case "lang":
			return explainLang(cmd, invalid.GetValue(), invalid.Unwrap())
		}
		err = message.Error(`invalid argument {value:quoted} for "--{flag}" flag: {cause}`,
			invalid.GetValue(), invalid.GetFlag().Name, invalid.Unwrap())
	} else if bare, ok := errors.AsType[*pflag.ValueRequiredError](err); ok {
		err = message.Error("flag needs an argument: --{flag}", bare.GetFlag().Name)
	}
	return message.Error("{cause}. {help}", err, seeHelp(cmd))
}

// withArgsHint makes a wrong number of arguments show how the command is called.
func withArgsHint(cmd *cobra.Command) *cobra.Command {
	validate := cmd.Args
	if validate == nil {
		validate = noArgs
	}
	cmd.Args = func(cmd *cobra.Command, args []string) error {
		if err := validate(cmd, args); err != nil {
			return message.Error("{cause}\nUsage: {usage}\n{help}", err, cmd.UseLine(), seeHelp(cmd))
		}
		return nil
	}
	return cmd
}

// noArgs replaces cobra's, which calls the argument an unknown command.
func noArgs(cmd *cobra.Command, args []string) error {
	if len(args) > 0 {
		return message.Error("{command} takes no arguments, but got {argument:quoted}", cmd.Name(), args[0])
	}
	return nil
}

func atMostArgs(most int) cobra.PositionalArgs {
	return func(_ *cobra.Command, args []string) error {
		if len(args) > most {
			return message.Error("accepts at most {most} arg(s), received {given}", most, len(args))
		}
		return nil
	}
}

func exactArgs(count int) cobra.PositionalArgs {
	return func(_ *cobra.Command, args []string) error {
		if len(args) != count {
			return message.Error("accepts {count} arg(s), received {given}", count, len(args))
		}
		return nil
	}
}

func seeHelp(cmd *cobra.Command) message.Text {
	return message.New("See `{command} --help`.", cmd.CommandPath())
}
