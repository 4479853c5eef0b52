// Package filecycles checks that no package of the product has files that call each other, directly or through others,
// so that each package can be read from its entry point down.
package filecycles

import (
	"fmt"
	"go/types"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/go/packages"
)

// calls maps a file to the other files that it uses, and each of those to one function that it uses there.
type calls map[string]map[string]string

func TestNoFilesCallEachOther(t *testing.T) {
	config := &packages.Config{
		Dir:  "../..",
		Mode: packages.NeedName | packages.NeedImports | packages.NeedSyntax | packages.NeedTypes | packages.NeedTypesInfo,
	}
	pkgs, err := packages.Load(config, ".", "./api/...", "./azure/...", "./cmd/...", "./controllers/...", "./exp/...")
	if err != nil {
		t.Fatal(err)
	}
	if len(pkgs) == 0 || packages.PrintErrors(pkgs) > 0 {
		t.Fatal("the product's packages did not load")
	}
	for _, pkg := range pkgs {
		if cycle := callsIn(pkg).cycle(); cycle != nil {
			t.Errorf("%s has files that call each other; move what they share to a file that calls none of them:\n%s",
				pkg.PkgPath, strings.Join(cycle, "\n"))
		}
	}
}

func TestCycle(t *testing.T) {
	tests := []struct {
		name  string
		calls calls
		want  []string
	}{
		{"no calls", calls{}, nil},
		{"two ways to one file", calls{"a": {"b": "B", "c": "C"}, "b": {"d": "D"}, "c": {"d": "D"}}, nil},
		{"two files", calls{"a": {"b": "B"}, "b": {"a": "A"}}, []string{"a uses B in b", "b uses A in a"}},
		{
			"three files",
			calls{"a": {"b": "B"}, "b": {"c": "C"}, "c": {"a": "A"}},
			[]string{"a uses B in b", "b uses C in c", "c uses A in a"},
		},
		{
			"a way in and a dead end are left out",
			calls{"a": {"b": "B"}, "b": {"c": "C", "d": "D"}, "d": {"b": "B"}},
			[]string{"b uses D in d", "d uses B in b"},
		},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			if got := test.calls.cycle(); !slices.Equal(got, test.want) {
				t.Errorf("got %q, want %q", got, test.want)
			}
		})
	}
}

// callsIn counts every use of a function or method, called or passed as a value. Types and variables do not count.
func callsIn(pkg *packages.Package) calls {
	c := calls{}
	for use, object := range pkg.TypesInfo.Uses {
		if _, ok := object.(*types.Func); !ok || object.Pkg() != pkg.Types {
			continue
		}
		from := filepath.Base(pkg.Fset.Position(use.Pos()).Filename)
		to := filepath.Base(pkg.Fset.Position(object.Pos()).Filename)
		if from == to {
			continue
		}
		if c[from] == nil {
			c[from] = map[string]string{}
		}
		// Choosing by name keeps the message the same from run to run.
		c[from][to] = max(c[from][to], object.Name())
	}
	return c
}

// cycle describes each edge of one cycle, or returns nil if there is none.
func (c calls) cycle() []string {
	seen := map[string]bool{}
	var visit func(path, files []string) []string
	visit = func(path, files []string) []string {
		for _, file := range files {
			if start := slices.Index(path, file); start >= 0 {
				return c.describe(path[start:])
			}
			if seen[file] {
				continue
			}
			seen[file] = true
			if cycle := visit(append(path, file), slices.Sorted(maps.Keys(c[file]))); cycle != nil {
				return cycle
			}
		}
		return nil
	}
	return visit(nil, slices.Sorted(maps.Keys(c)))
}

func (c calls) describe(ring []string) []string {
	edges := make([]string, len(ring))
	for i, from := range ring {
		to := ring[(i+1)%len(ring)]
		edges[i] = fmt.Sprintf("%s uses %s in %s", from, c[from][to], to)
	}
	return edges
}
