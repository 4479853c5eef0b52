package e2e

import (
	"crypto/tls"
	"crypto/x509"
	"net/http"
	"net/url"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"k8s.io/apimachinery/pkg/util/rand"

	"github.com/capaks/cluster-api-provider-aks/test/azuresim"
)

var _ = It("The suite's reader of the real Azure signs in and reads, when sent to the simulator, and cannot write", func() {
	proxy, err := url.Parse(box.Azure.ProxyURL)
	Expect(err).NotTo(HaveOccurred())
	roots := x509.NewCertPool()
	Expect(roots.AppendCertsFromPEM(box.Azure.CACert)).To(BeTrue())
	own := account
	own.principal = new(account.newPrincipal())
	reader := own.reader(&http.Transport{Proxy: http.ProxyURL(proxy), TLSClientConfig: &tls.Config{RootCAs: roots}})

	group := "e2e-" + rand.String(6)
	Expect(reader.Exists(ctx, azuresim.GroupID(group))).To(BeFalse())
	putGroup(group)
	vnet := azuresim.VnetID(group, "vnet")
	putVnet(vnet, "10.0.0.0/16")
	Expect(reader.Get(ctx, vnet)).To(haveAt("properties.addressSpace.addressPrefixes", []string{"10.0.0.0/16"}))
	Expect(reader.Delete(ctx, vnet)).NotTo(Succeed())
	Expect(requestsUnder(vnet)).To(ConsistOf(And(HaveField("Method", http.MethodGet), HaveField("ClientID", own.principal.ClientID))))
})
