package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"strings"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/rulesheet/rulesheet/internal/base/message"
	"github.com/rulesheet/rulesheet/internal/base/site"
	"github.com/rulesheet/rulesheet/internal/play/cardplay"
	"github.com/rulesheet/rulesheet/internal/play/heroserver"
	"github.com/rulesheet/rulesheet/internal/play/tileplay"
	"github.com/rulesheet/rulesheet/internal/play/web"
)

// pages are the games that can be played in a browser.
var pages = []web.Game{tileplay.Page, heroserver.Page, cardplay.Page}

func (c *call) serve() *cobra.Command {
	options := web.Options{Tables: map[string]string{}, Log: c.console.Err}
	command := &cobra.Command{
		Use:   "serve",
		Short: "Serve the games to a browser, on tables that follow the sheets",
		Example: "  ruleplay serve\n" +
			"  ruleplay serve --db players.db --tables heroes=heroes.snapshot --gm",
		Args: cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			if err := options.Check(pages); err != nil {
				return err
			}
			at, err := site.Listen(options.Address, web.DefaultAddress, options.Hosts)
			if err != nil {
				return err
			}
			defer at.Close()
			c.understood = true
			ctx, stop := signal.NotifyContext(command.Context(), os.Interrupt, syscall.SIGTERM)
			defer stop()
			return web.Serve(ctx, at, options, pages, func() { c.announce(at) })
		},
	}
	flags := command.Flags()
	flags.StringVar(&options.Address, "addr", "", "listen on `HOST:PORT` (default "+web.DefaultAddress+", or else a free port)")
	flags.StringSliceVar(&options.Hosts, "allow-host", nil, "also answer browsers that know this machine by `NAME`")
	flags.Func("db", "keep the heroes' players in this SQLite `file`, and not in memory", setFile(&options.Database))
	flags.Func("tables", "follow a game's snapshot as it changes, given as `GAME=SNAPSHOT`", addTables(options.Tables))
	flags.BoolVar(&options.GM, "gm", false, "let the heroes' players skip time and give themselves anything")
	return command
}

func (c *call) announce(at *site.Site) {
	if c.options.JSON {
		_ = json.NewEncoder(c.console.Out).Encode(map[string]string{"url": at.URL()})
	} else {
		_, _ = fmt.Fprintln(c.console.Out, message.New("Open {address} in a browser. Ctrl+C stops it.", at.URL()))
	}
	if at.IsShared() {
		_, _ = fmt.Fprintln(c.console.Err, message.New("Anyone who can reach this machine can play."))
	}
}

func addTables(into map[string]string) func(string) error {
	return func(text string) error {
		game, path, _ := strings.Cut(text, "=")
		if path == "" {
			return errors.New("write GAME=SNAPSHOT, as in heroes=heroes.snapshot")
		}
		if earlier, ok := into[game]; ok {
			return message.Error("{game} already follows {path}", game, earlier)
		}
		into[game] = path
		return nil
	}
}
