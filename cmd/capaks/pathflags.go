package main

import (
	"slices"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
)

// pathFlags are flags that also take the arguments after them, as a shell's *.yaml produces.
type pathFlags struct {
	flags *pflag.FlagSet
	uses  []pathUse
}

type pathUse struct {
	flag, path string
	// position is how many arguments came before.
	position int
}

// pathValue records the uses of one flag.
type pathValue struct {
	*pathFlags
	flag string
}

func (v pathValue) Set(path string) error {
	v.uses = append(v.uses, pathUse{flag: v.flag, path: path, position: v.flags.NArg()})
	return nil
}

func (pathValue) String() string { return "" }
func (pathValue) Type() string   { return "paths" }

func (p *pathFlags) add(cmd *cobra.Command, name, shorthand, usage string) {
	p.flags = cmd.Flags()
	p.flags.VarP(pathValue{p, name}, name, shorthand, usage)
}

// of returns a flag's paths. Arguments that come before every flag belong to --filename.
func (p *pathFlags) of(flag string) []string {
	var paths []string
	args := p.flags.Args()
	if flag == filenameFlag {
		paths = slices.Clone(args[:p.endOf(-1)])
	}
	for i, use := range p.uses {
		if use.flag == flag {
			paths = append(append(paths, use.path), args[use.position:p.endOf(i)]...)
		}
	}
	return paths
}

// endOf returns the position of the first argument that does not belong to a use.
func (p *pathFlags) endOf(use int) int {
	if use+1 < len(p.uses) {
		return p.uses[use+1].position
	}
	return p.flags.NArg()
}
