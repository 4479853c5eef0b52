package kind

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"runtime"

	"sigs.k8s.io/kind/pkg/cluster/nodeutils"

	"github.com/capaks/cluster-api-provider-aks/hack/toolchain"
)

// buildImage loads an image of one program into the cluster, and returns its name. write puts the program at a path.
func (c *Cluster) buildImage(ctx context.Context, name string, write func(path string) error) (string, error) {
	image, dir := "localhost/capaks-"+name+":dev", filepath.Join(c.handle.Dir, "image")
	path := filepath.Join(dir, runtime.GOARCH, "manager")
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return "", err
	}
	err := c.tools.Step("Building "+image, func() error {
		if err := write(path); err != nil {
			return err
		}
		_, err := toolchain.Run(ctx, c.tools.Root, "docker", "build", "--file=Dockerfile", "--tag="+image,
			"--build-arg=BASE_IMAGE="+c.BaseImage, "--build-arg=TARGETARCH="+runtime.GOARCH, dir)
		return err
	})
	if err := errors.Join(err, os.RemoveAll(dir)); err != nil {
		return "", err
	}
	return image, c.load(ctx, image)
}

// toolImage is buildImage for a pinned controller.
func (c *Cluster) toolImage(ctx context.Context, tool toolchain.Tool) (string, error) {
	binary, err := c.tools.Build(ctx, tool.ForPod())
	if err != nil {
		return "", err
	}
	return c.buildImage(ctx, tool.Name, func(path string) error {
		content, err := os.ReadFile(binary)
		if err != nil {
			return err
		}
		return os.WriteFile(path, content, 0o755)
	})
}

// load copies an image from the container engine to the node.
func (c *Cluster) load(ctx context.Context, image string) error {
	return c.tools.Step("Loading "+image, func() error {
		nodes, err := c.kind.ListInternalNodes(c.Name)
		if err != nil {
			return err
		}
		path := filepath.Join(c.handle.Dir, "image.tar")
		if _, err := toolchain.Run(ctx, c.tools.Root, "docker", "save", "--output="+path, image); err != nil {
			return err
		}
		archive, err := os.Open(path)
		if err != nil {
			return err
		}
		return errors.Join(nodeutils.LoadImageArchive(nodes[0], archive), archive.Close(), os.Remove(path))
	})
}
