// Command tool prints the paths of the named pinned tools, building those that are not in the cache.
package main

import (
	"context"
	"fmt"
	"os"
	"slices"

	"github.com/capaks/cluster-api-provider-aks/hack/toolchain"
)

func main() {
	if err := run(context.Background(), os.Args[1:]); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func run(ctx context.Context, names []string) error {
	tools, err := toolchain.Open(os.Stderr)
	if err != nil {
		return err
	}
	var known []string
	for _, tool := range toolchain.All {
		known = append(known, tool.Name)
	}
	if len(names) == 0 {
		return fmt.Errorf("name one or more of %v", known)
	}
	for _, name := range names {
		i := slices.Index(known, name)
		if i < 0 {
			return fmt.Errorf("no tool is called %q: choose from %v", name, known)
		}
		path, err := tools.Build(ctx, toolchain.All[i])
		if err != nil {
			return err
		}
		fmt.Println(path)
	}
	return nil
}
