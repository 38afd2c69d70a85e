// Package dotnet compiles C# with the .NET 8 SDK's own compiler, which needs no project file and no NuGet.
package dotnet

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
)

// ErrNoSDK says that there is no .NET 8 SDK. Later ones lack the reference assembly of .NET Standard 2.1.
var ErrNoSDK = errors.New("the .NET 8 SDK is not installed")

// SDK is an installed .NET 8 SDK.
type SDK struct{ program, compiler, packs string }

var listed = regexp.MustCompile(`(?m)^(8\.\S+) \[(.*)\]`)

// Find asks the dotnet program where its SDK is.
func Find(program string) (*SDK, error) {
	out, err := exec.Command(program, "--list-sdks").Output()
	found := listed.FindStringSubmatch(string(out))
	if err != nil || found == nil {
		return nil, errors.Join(ErrNoSDK, err)
	}
	version, sdks := found[1], found[2]
	return &SDK{program, filepath.Join(sdks, version, "Roslyn", "bincore", "csc.dll"), filepath.Join(sdks, "..", "packs")}, nil
}

// Library compiles a DLL as Unity would, but with every warning an error. Each argument is an option, a file or a folder.
func (s *SDK) Library(out string, args ...string) error {
	options := []string{"-target:library", "-langversion:9", "-warn:9999", "-warnaserror", "-doc:" + out + ".xml"}
	return s.compile(out, "NETStandard.Library.Ref/2.1.*/ref/netstandard2.1/netstandard.dll", append(options, args...))
}

// Program compiles a DLL that Command can run. Its arguments are as Library's.
func (s *SDK) Program(out string, args ...string) error {
	const settings = `{"runtimeOptions": {"framework": {"name": "Microsoft.NETCore.App", "version": "8.0.0"},
		"configProperties": {"System.Globalization.Invariant": true}}}`
	return errors.Join(
		s.compile(out, "Microsoft.NETCore.App.Ref/8.*/ref/net8.0/*.dll", args),
		os.WriteFile(strings.TrimSuffix(out, ".dll")+".runtimeconfig.json", []byte(settings), 0o644))
}

// Command runs a program. The libraries that it refers to must lie beside it.
func (s *SDK) Command(dll string, args ...string) *exec.Cmd {
	return exec.Command(s.program, append([]string{dll}, args...)...)
}

func (s *SDK) compile(out, references string, args []string) error {
	lines := []string{"-nologo", "-optimize", fmt.Sprintf(`-out:"%s"`, out)}
	assemblies, _ := filepath.Glob(filepath.Join(s.packs, references))
	for _, assembly := range assemblies {
		lines = append(lines, fmt.Sprintf(`-reference:"%s"`, assembly))
	}
	for _, arg := range args {
		if strings.HasPrefix(arg, "-") {
			lines = append(lines, `"`+arg+`"`)
			continue
		}
		err := filepath.WalkDir(arg, func(path string, _ fs.DirEntry, err error) error {
			if filepath.Ext(path) == ".cs" {
				lines = append(lines, `"`+path+`"`)
			}
			return err
		})
		if err != nil {
			return err
		}
	}
	// A command line has too little room for them.
	if err := os.WriteFile(out+".rsp", []byte(strings.Join(lines, "\n")), 0o644); err != nil {
		return err
	}
	if said, err := exec.Command(s.program, s.compiler, "@"+out+".rsp").CombinedOutput(); err != nil {
		return fmt.Errorf("csc: %w\n%.6000s", err, said)
	}
	return nil
}
