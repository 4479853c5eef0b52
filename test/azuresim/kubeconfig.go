package azuresim

import (
	"net/http"

	"sigs.k8s.io/yaml"
)

func listAdminCredential(c *cloud, cluster *resource, _ *call) reply {
	if cluster.properties().Bool("disableLocalAccounts") {
		return cluster.kind.own(badRequest("BadRequest", "Getting static credential is not allowed because this cluster is set to disable local accounts.")).reply()
	}
	return c.kubeconfig(cluster, "clusterAdmin", cluster.server.localUser())
}

func listUserCredential(c *cloud, cluster *resource, _ *call) reply {
	if !cluster.properties().Has("aadProfile") {
		return c.kubeconfig(cluster, "clusterUser", cluster.server.localUser())
	}
	return c.kubeconfig(cluster, "clusterUser", Object{"exec": Object{
		"apiVersion": "client.authentication.k8s.io/v1beta1",
		"command":    "kubelogin",
		"args":       []string{"get-token", "--server-id", aksServerAppID, "--tenant-id", TenantID, "--login", "devicecode"},
	}})
}

func (s *apiServer) localUser() Object {
	return Object{"client-certificate-data": s.admin.certPEM, "client-key-data": s.admin.keyPEM, "token": s.token}
}

// kubeconfig differs from AKS's by its proxy-url, which keeps a kubectl without HTTPS_PROXY from
// looking for the cluster in the real Azure.
func (c *cloud) kubeconfig(cluster *resource, name string, user Object) reply {
	s := cluster.server
	if s.version == "" {
		return cluster.kind.own(notFound("ControlPlaneNotFound", "The control plane of cluster %s has not been provisioned.", cluster.name)).reply()
	}
	userName := name + "_" + cluster.group + "_" + cluster.name
	content, err := yaml.Marshal(Object{
		"apiVersion": "v1", "kind": "Config", "current-context": cluster.name,
		"clusters": []Object{{"name": cluster.name, "cluster": Object{
			"server": "https://" + s.hosts[0] + ":443", "certificate-authority-data": s.ca.certPEM, "proxy-url": c.proxyURL,
		}}},
		"contexts": []Object{{"name": cluster.name, "context": Object{"cluster": cluster.name, "user": userName}}},
		"users":    []Object{{"name": userName, "user": user}},
	})
	if err != nil {
		return internalError(err).reply()
	}
	return success(Object{"kubeconfigs": []Object{{"name": name, "value": content}}})
}

// rotateCertificates ends the kubeconfigs given out so far, which disabling local accounts does not.
func rotateCertificates(c *cloud, cluster *resource, request *call) reply {
	if err := clusterBusy(request.method, nil, cluster); err != nil {
		return cluster.kind.own(err).reply()
	}
	if err := cluster.server.issueCredentials(); err != nil {
		return internalError(err).reply()
	}
	cluster.server.disconnect()
	cluster.setState(stateUpdating)
	return c.begin(request, protocol{status: http.StatusAccepted, state: stateUpdating, async: true, location: true}, []*resource{cluster})
}
