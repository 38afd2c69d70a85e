package main

import "flag"

var luaPath = flag.String("lua", "lua5.4", "the `program` that runs Lua's drivers; it must find lua-cjson")

func luaDrivers(l *loading) drivers {
	load := func(name string, args ...string) loader {
		return loader{name, append([]string{*luaPath, "load.lua"}, args...)}
	}
	// rulesheet makes a row when it is first asked for, so that cost is shown too.
	loaders := []loader{load("rulesheet", "rulesheet"), load("rulesheet, and each row looked up", "rulesheet", "rows")}
	if l.lubanProject != "" {
		l.luban("lua-lua", "lua")
		l.luban("lua-bin", "json")
		loaders = append(loaders, load("Luban, Lua tables", "tables"), load("Luban's JSON, by lua-cjson", "json"))
	}
	return drivers{loaders, []string{*luaPath, "picks.lua"}}
}
