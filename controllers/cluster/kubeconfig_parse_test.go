package cluster

import (
	"testing"

	"gotest.tools/v3/assert"
	"gotest.tools/v3/assert/cmp"

	"github.com/capaks/cluster-api-provider-aks/azure/resource"
)

func kubeconfigAt(host string) []byte {
	return []byte(`current-context: shop
contexts: [{name: shop, context: {cluster: shop}}]
clusters:
- {name: other, cluster: {server: "https://other.example"}}
- {name: shop, cluster: {server: "https://` + host + `:443", certificate-authority-data: Y2E=}}`)
}

func TestAKubeconfigSaysTheSameWithAnotherHostAsOneThatWasWrittenSo(t *testing.T) {
	moved := readKubeconfig(kubeconfigAt("private.example")).withHost("public.example")
	for _, k := range []parsedKubeconfig{moved, readKubeconfig(kubeconfigAt("public.example"))} {
		assert.NilError(t, k.err)
		assert.DeepEqual(t, []string{string(k.content), k.host, k.authorityHash()}, []string{string(kubeconfigAt("public.example")), "public.example", resource.Hash("ca")})
	}
}

func TestWhatIsNoKubeconfigHasNoHostAndNoAuthority(t *testing.T) {
	for _, content := range []string{"", "token: [secret", "current-context: gone"} {
		k := readKubeconfig([]byte(content)).withHost("public.example")
		assert.Check(t, cmp.Error(k.err, "ASO's export holds no kubeconfig with a current cluster"))
		assert.DeepEqual(t, []string{string(k.content), k.host, k.authorityHash()}, []string{content, "", ""})
	}
}

func TestOnlyAKubeconfigThatDiffersIsParsedAgain(t *testing.T) {
	exported, same := readKubeconfig(kubeconfigAt("public.example")), kubeconfigAt("public.example")
	assert.Equal(t, testing.AllocsPerRun(1, func() { exported.orRead(same).withHost("public.example") }), 0.0)
	assert.Equal(t, exported.orRead(kubeconfigAt("private.example")).host, "private.example")
}
