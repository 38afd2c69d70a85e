package main

import (
	"github.com/cli/browser"
	"github.com/spf13/cobra"

	"github.com/rulesheet/rulesheet/internal/base/message"
	"github.com/rulesheet/rulesheet/internal/command/serve"
)

func serveCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "serve",
		Short: message.String("Show the report in a browser, refreshed at each save"),
		Long: message.String(`Show the report in a browser, and refresh it whenever a sheet or the project file is saved.
Drop a downloaded sheet on the page to see what it would change. Nothing is ever written.

Only this machine can open the page, unless --addr names another address. There is no password.`),
		Example: message.String(`  rulesheet serve --open
  rulesheet serve --addr 0.0.0.0:7420 --allow-host design-pc    # for the whole office`),
	}
	source := projectFlags(cmd)
	var opts serve.Options
	cmd.Flags().StringVar(&opts.Address, "addr", "",
		message.String("listen on `HOST:PORT` (default {address}, or else a free port)", serve.DefaultAddress))
	cmd.Flags().StringSliceVar(&opts.Hosts, "allow-host", nil,
		message.String("also answer browsers that know this machine by `NAME`"))
	open := cmd.Flags().Bool("open", false, message.String("open the page in the usual browser"))
	cmd.RunE = func(cmd *cobra.Command, _ []string) (err error) {
		opts.File, err = source.watchedFile("")
		if err != nil {
			return err
		}
		opts.Edition = source.edition
		opts.Log = cmd.OutOrStdout()
		server, err := serve.Listen(opts)
		if err != nil {
			return err
		}
		ctx, stop := untilInterrupted(cmd)
		defer stop()
		cmd.Println(message.New("Open {address} in a browser. Ctrl+C stops it.", server.URL()))
		if server.IsShared() {
			cmd.PrintErrln(message.New("Anyone who can reach this machine can read every table."))
		}
		if *open {
			// Some systems' openers return only when the browser is closed.
			go func() {
				if err := browser.OpenURL(server.URL()); err != nil {
					cmd.PrintErrln(message.New("No browser could be started ({cause}), so open the address yourself.", err))
				}
			}()
		}
		return server.Run(ctx)
	}
	return cmd
}
