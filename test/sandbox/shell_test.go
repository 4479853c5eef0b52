package sandbox

import (
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	. "github.com/onsi/gomega"
)

func TestEnvFileKeepsPathsIntactAndSetsNoProxy(t *testing.T) {
	g := NewWithT(t)
	h := Handle{Dir: filepath.Join(t.TempDir(), `it's a "$folder"`), Azure: Azure{ProxyURL: "http://127.0.0.1:1"}}
	file, err := h.WriteEnv()
	g.Expect(err).NotTo(HaveOccurred())

	shell := exec.Command("/bin/sh", "-c", `. "$0" && /usr/bin/env`, file)
	shell.Env = []string{"PATH=/mine"}
	out, err := shell.Output()
	g.Expect(err).NotTo(HaveOccurred())

	env := strings.Split(string(out), "\n")
	g.Expect(env).To(ContainElements("KUBECONFIG="+h.Kubeconfig(), "PATH="+h.Dir+"/bin:/mine"))
	g.Expect(env).NotTo(ContainElement(MatchRegexp(`^(HTTPS?_PROXY|SSL_CERT|XDG_|GO)`)))
}
