package main

import (
	"fmt"
	"os"
)

// typeScriptDrivers needs tsc and node on the PATH.
func typeScriptDrivers(l *loading) drivers {
	compile := func(out, module, packageType string, files ...string) {
		tsc := []string{"tsc", "--noCheck", "--target", "es2020", "--module", module, "--rootDir", ".", "--outDir", out}
		l.run(append(tsc, files...)...)
		check(os.WriteFile(l.path(out+"/package.json"), fmt.Appendf(nil, `{"type": %q}`, packageType), 0o644))
	}
	load := func(name, which string) loader {
		return loader{name, []string{"node", "--expose-gc", "load.mjs", which}}
	}
	compile("js", "es2020", "module", "items/index.ts", "pool/index.ts")
	loaders := []loader{load("rulesheet", "rulesheet")}
	if l.lubanProject != "" {
		l.luban("typescript-bin", "bin")
		l.luban("typescript-json", "json")
		check(os.CopyFS(l.path("luban"), os.DirFS(example("Projects/TypeScript_NodeJs_Bin/luban"))))
		// Luban's imports have no extensions, which only CommonJS allows.
		compile("luban-js", "commonjs", "commonjs", "typescript-bin/schema.ts", "typescript-json/schema.ts")
		loaders = append(loaders, load("Luban, binary", "bin"), load("Luban, JSON", "json"))
	}
	return drivers{loaders, []string{"node", "picks.mjs"}}
}
