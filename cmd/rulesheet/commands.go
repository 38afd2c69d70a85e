package main

import "github.com/spf13/cobra"

// commands lists every command, in the order that help shows them.
var commands = []func() *cobra.Command{
	initCommand,
	checkCommand,
	genCommand,
	exportCommand,
	oddsCommand,
	diffCommand,
	reportCommand,
	serveCommand,
	templateCommand,
	catCommand,
	explainCommand,
	schemaCommand,
	versionCommand,
}
