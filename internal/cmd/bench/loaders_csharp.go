package main

import "github.com/rulesheet/rulesheet/internal/testkit/dotnet"

func csharpDrivers(l *loading) drivers {
	sdk, err := dotnet.Find(*dotnetPath)
	check(err)
	// The program has that name's source file, and the others.
	build := func(name string, others ...string) []string {
		dll := l.path(name + ".dll")
		check(sdk.Program(dll, append(others, "-unsafe", l.path(name+".cs"), l.path("Timing.cs"))...))
		return sdk.Command(dll).Args
	}
	built := drivers{[]loader{{"rulesheet", build("Ours", l.path("items"))}}, build("Picks", l.path("pool"))}
	if l.lubanProject == "" {
		return built
	}
	l.luban("cs-bin", "bin")
	l.luban("cs-dotnet-json", "json")
	library := example("Projects/Csharp_DotNet_bin/LubanLib")
	built.loaders = append(built.loaders,
		loader{"Luban, binary", build("LubanBinary", l.path("cs-bin"), library)},
		loader{"Luban, JSON", build("LubanJson", l.path("cs-dotnet-json"), library)})
	return built
}
