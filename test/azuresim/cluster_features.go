package azuresim

import (
	"cmp"
	"net/netip"
	"regexp"
	"strings"
)

const authorizedRanges = "apiServerAccessProfile.authorizedIPRanges"

func (w *write) admitAPIServerAccess() *Error {
	p := w.properties()
	access, ranges := p.Object("apiServerAccessProfile"), p.Strings(authorizedRanges)
	for _, text := range ranges {
		if _, err := netip.ParseAddr(text); err != nil && len(prefixesOf(text)) == 0 {
			return badRequest(invalidParameter, "The authorized IP range '%s' is neither an address nor a CIDR.", text)
		}
	}
	private := access.Bool("enablePrivateCluster")
	if private {
		access.fill(Object{"privateDNSZone": "system", "enablePrivateClusterPublicFQDN": true})
	}
	zone := access.Text("privateDNSZone")
	ownZone := !oneOf(zone, "", "system", "none")
	if !access.Bool("enableVnetIntegration") {
		if err := w.fixed(changeNotAllowed, inProperties("apiServerAccessProfile.enablePrivateCluster", "apiServerAccessProfile.privateDNSZone")...); err != nil {
			return err
		}
	}
	if err := cmp.Or(
		refuseIf(len(ranges) > 200, invalidParameter, "At most 200 authorized IP ranges are allowed."),
		refuseIf(private && len(ranges) > 0, invalidParameter, "Authorized IP ranges cannot be used with a private cluster."),
		refuseIf(!private && zone != "" && w.creates(), invalidParameter, "privateDNSZone is only for private clusters."),
		refuseIf(private && oneOf(zone, "none") && !access.Bool("enablePrivateClusterPublicFQDN"), invalidParameter, "privateDNSZone 'none' needs the public FQDN."),
		refuseIf(p.Text("fqdnSubdomain") != "" && !ownZone, invalidParameter, "fqdnSubdomain needs a private cluster with its own DNS zone."),
	); err != nil || !ownZone || !w.creates() {
		return err
	}
	return w.checkOwnZone(zone)
}

func (w *write) checkOwnZone(id string) *Error {
	zone, domain := w.cloud.findA(typeZone, id), w.location()+"."+environmentOfRegion(w.location()).aksDomain
	name := regexp.MustCompile(`(?i)^([a-z0-9-]{1,32}\.)?private(link)?\.` + regexp.QuoteMeta(domain) + `$`)
	switch {
	case !name.MatchString(lastSegment(id)):
		return badRequest(invalidParameter, "The private DNS zone '%s' must be named [<subzone>.]privatelink.%s.", id, domain)
	case zone == nil:
		return badRequest("ResourceNotFound", "The private DNS zone %s was not found.", id)
	case w.next.is("identity.type", "SystemAssigned"):
		return badRequest("BadRequest", "A cluster with its own private DNS zone needs a user-assigned identity or a service principal.")
	case !w.clusterMay(typeARecord+"/write", zone.id):
		return badRequest("ResourceMissingPermissionError", "The cluster's identity needs Private DNS Zone Contributor on %s.", zone.id)
	}
	for _, subnet := range w.clusterSubnets() {
		if !w.cloud.linked(zone, subnet.parent.id) && !w.clusterMay(typeVnet+"/join/action", subnet.parent.id) {
			return badRequest("ResourceMissingPermissionError", "To link its DNS zone, the cluster's identity needs Network Contributor on %s.", subnet.parent.id)
		}
	}
	return nil
}

func (w *write) admitClusterFeatures() *Error {
	p := w.properties()
	if p.Has("aadProfile") {
		p.fill(Object{"aadProfile.tenantID": TenantID})
	}
	if network := p.Object("networkProfile"); w.creates() && network.is("networkPlugin", "azure") && !ownPodRange(network) {
		p.fill(Object{"windowsProfile.adminUsername": "azureuser"})
	}
	if p.Has("windowsProfile") {
		p.fill(Object{"windowsProfile.enableCSIProxy": true})
	}
	for _, group := range p.Strings("aadProfile.adminGroupObjectIDs") {
		if !isGUID(group) {
			return badRequest(invalidParameter, "The admin group object ID '%s' is not a GUID.", group)
		}
	}
	keys, password := p.Objects("linuxProfile.ssh.publicKeys"), p.Text("windowsProfile.adminPassword")
	return cmp.Or(
		checkChoice(w.next, invalidParameter, "sku.tier", "Free", "Standard", "Premium"),
		checkChoice(p, invalidParameter, "autoUpgradeProfile.upgradeChannel", "none", "patch", "stable", "rapid", "node-image"),
		checkChoice(p, invalidParameter, "autoUpgradeProfile.nodeOSUpgradeChannel", "None", "Unmanaged", "SecurityPatch", "NodeImage"),
		refuseIf(p.is("autoUpgradeProfile.upgradeChannel", "node-image") && !p.is("autoUpgradeProfile.nodeOSUpgradeChannel", "NodeImage"),
			invalidParameter, "The upgrade channel node-image needs the node OS channel NodeImage."),
		refuseIf(p.is("supportPlan", "AKSLongTermSupport") && !w.next.is("sku.tier", "Premium"), invalidParameter, "Long-term support needs the Premium tier."),
		refuseIf(p.Bool("disableLocalAccounts") && !p.Bool("aadProfile.managed"), "BadRequest", "disableLocalAccounts can only be set on a cluster with Entra ID integration."),
		refuseIf(p.Has("aadProfile") && (!p.Bool("aadProfile.managed") || !p.Bool("enableRBAC")), "BadRequest", "aadProfile must be managed, and needs enableRBAC."),
		refuseIf(p.Has("linuxProfile") && (p.Text("linuxProfile.adminUsername") == "" || len(keys) != 1 || !strings.HasPrefix(keys[0].Text("keyData"), "ssh-")),
			invalidParameter, "linuxProfile needs an adminUsername and exactly one key in OpenSSH's format."),
		refuseIf(p.Has("windowsProfile") && p.Text("windowsProfile.adminUsername") == "", invalidParameter, "windowsProfile needs an adminUsername."),
		refuseIf(password != "" && (len(password) < 14 || len(password) > 123), "WindowsProfilePasswordInvalid", "The Windows password must have 14 to 123 characters."),
		w.admitAddons(),
		w.admitNodeProvisioning(),
	)
}

func (w *write) admitAddons() *Error {
	for name, value := range w.properties().Object("addonProfiles") {
		addon := asObject(value)
		if !addon.Bool("enabled") {
			continue
		}
		if oneOf(name, "httpApplicationRouting") {
			return badRequest("BadRequest", "The HTTP application routing add-on is retired. Use the application routing add-on.")
		}
		for key, id := range addon.StringMap("config") {
			if oneOf(key, "logAnalyticsWorkspaceResourceID") && w.cloud.findA(typeWorkspace, id) == nil {
				return badRequest("GetLogAnalyticsWorkspaceError", "The Log Analytics workspace %s was not found.", id)
			}
		}
	}
	const defender = "securityProfile.defender."
	id := w.properties().Text(defender + "logAnalyticsWorkspaceResourceId")
	return refuseIf(w.properties().Bool(defender+"securityMonitoring.enabled") && w.cloud.findA(typeWorkspace, id) == nil,
		"GetLogAnalyticsWorkspaceError", "Defender's Log Analytics workspace '%s' was not found.", id)
}

func autoProvisions(cluster Object) bool {
	return cluster.is("properties.nodeProvisioningProfile.mode", "Auto")
}

func (w *write) admitNodeProvisioning() *Error {
	if !autoProvisions(w.next) {
		return checkChoice(w.properties(), invalidParameter, "nodeProvisioningProfile.mode", "Manual", "Auto")
	}
	w.properties().fill(Object{"nodeProvisioningProfile.defaultNodePools": "Auto"})
	network := w.properties().Object("networkProfile")
	for _, pool := range w.target.childrenOf(typePool) {
		if err := checkBesideAutoProvisioning(pool.properties()); err != nil {
			return err
		}
	}
	return cmp.Or(
		refuseIf(!w.next.Has("identity"), invalidParameter, "Node auto-provisioning needs a managed identity."),
		refuseIf(!network.is("networkPlugin", "azure") || network.is("networkPolicy", "calico") || oneOf("IPv6", network.Strings("ipFamilies")...),
			invalidParameter, "Node auto-provisioning needs Azure CNI, without Calico or IPv6."),
		refuseIf(autoProvisions(w.old) && w.changes("properties.networkProfile.outboundType"), notAllowed, "outboundType cannot change under node auto-provisioning."),
	)
}

func checkBesideAutoProvisioning(pool Object) *Error {
	return refuseIf(pool.is("osType", "Windows") || pool.Has("podSubnetID"), invalidParameter, "Node auto-provisioning excludes Windows pools and pod subnets.")
}
