package toolchain

import (
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	. "github.com/onsi/gomega"
)

func TestProductIsBuiltAgainstTheVersionsThatTheSandboxRuns(t *testing.T) {
	g := NewWithT(t)
	tools, err := Open(io.Discard)
	g.Expect(err).NotTo(HaveOccurred())
	list := []string{"list", "-m", "-f", "{{.Path}} {{.Version}}", ASOModule, ClusterAPIModule, Ginkgo.module, "sigs.k8s.io/controller-runtime", "k8s.io/client-go"}

	ofProduct, err := Go(t.Context(), tools.Root, list...)
	g.Expect(err).NotTo(HaveOccurred())
	ofTools, err := Go(t.Context(), tools.ToolsDir(), list...)
	g.Expect(err).NotTo(HaveOccurred())
	g.Expect(string(ofTools)).To(Equal(string(ofProduct)))
}

func TestMakefileUsesTheSameGoSettings(t *testing.T) {
	g := NewWithT(t)
	makefile, err := os.ReadFile(filepath.Join("..", "..", "Makefile"))
	g.Expect(err).NotTo(HaveOccurred())
	for _, setting := range goEnv {
		g.Expect(string(makefile)).To(ContainSubstring("export " + strings.Replace(setting, "=", " := ", 1) + "\n"))
	}
}
