package cluster

import (
	"bytes"
	"errors"
	"net/url"

	"k8s.io/client-go/tools/clientcmd"
	clientcmdapi "k8s.io/client-go/tools/clientcmd/api"

	"github.com/capaks/cluster-api-provider-aks/azure/resource"
)

// parseKubeconfig keeps the parser's error to itself, as that may quote the credential.
func parseKubeconfig(content []byte) (*clientcmdapi.Config, error) {
	if config, err := clientcmd.Load(content); err == nil {
		if current := config.Contexts[config.CurrentContext]; current != nil && config.Clusters[current.Cluster] != nil {
			return config, nil
		}
	}
	return nil, errors.New("ASO's export holds no kubeconfig with a current cluster")
}

// parsedKubeconfig is a kubeconfig with what a pass needs to know of it, so that its YAML is parsed once.
type parsedKubeconfig struct {
	content []byte
	// host is the name of its API server, or "" if it has none.
	host      string
	authority []byte
	// err is set if the content is no kubeconfig.
	err error
}

func readKubeconfig(content []byte) parsedKubeconfig {
	config, err := parseKubeconfig(content)
	if err != nil {
		return parsedKubeconfig{content: content, err: err}
	}
	cluster := config.Clusters[config.Contexts[config.CurrentContext].Cluster]
	k := parsedKubeconfig{content: content, authority: cluster.CertificateAuthorityData}
	if server, err := url.Parse(cluster.Server); err == nil {
		k.host = server.Hostname()
	}
	return k
}

// orRead is readKubeconfig for a content that is usually this one's.
func (k parsedKubeconfig) orRead(content []byte) parsedKubeconfig {
	if bytes.Equal(k.content, content) {
		return k
	}
	return readKubeconfig(content)
}

// withHost returns a kubeconfig that names its API server otherwise. The server's certificate is good for all of its names.
func (k parsedKubeconfig) withHost(host string) parsedKubeconfig {
	if k.host != "" && k.host != host {
		k.content, k.host = bytes.ReplaceAll(k.content, []byte("https://"+k.host), []byte("https://"+host)), host
	}
	return k
}

// authorityHash is "" if the content is no kubeconfig.
func (k parsedKubeconfig) authorityHash() string {
	if k.err != nil {
		return ""
	}
	return resource.Hash(string(k.authority))
}
