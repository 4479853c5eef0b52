// Command release writes the provider's clusterctl repository into out/.
package main

import (
	"context"
	"flag"
	"fmt"
	"os"
	"path/filepath"

	"github.com/capaks/cluster-api-provider-aks/hack/repository"
	"github.com/capaks/cluster-api-provider-aks/hack/toolchain"
)

func main() {
	var release repository.Release
	flag.StringVar(&release.Version, "version", repository.Version, "Version of the release; metadata.yaml must list its series.")
	flag.StringVar(&release.Image, "image", "", "Image of the manager. Default: localhost/capaks-manager:<version>.")
	flag.StringVar(&release.ASOImage, "aso-image", "", "Image of Azure Service Operator. Default: the official one.")
	flag.Parse()
	if err := run(context.Background(), release); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func run(ctx context.Context, release repository.Release) error {
	tools, err := toolchain.Open(os.Stderr)
	if err != nil {
		return err
	}
	provider, err := release.Write(ctx, tools, filepath.Join(tools.Root, "out"))
	if err != nil {
		return err
	}
	fmt.Printf("Wrote %s\n\nTo install from it, add this to clusterctl's configuration file:\n\n", filepath.Dir(provider.URL))
	fmt.Printf("providers:\n- name: %s\n  type: %s\n  url: %q\n", provider.Name, provider.Type, provider.URL)
	return nil
}
