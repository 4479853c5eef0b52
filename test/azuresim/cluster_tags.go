package azuresim

// spreadTags overwrites the tags of the outbound public IPs and route tables that a cluster was given.
func (c *cloud) spreadTags(cluster *resource) {
	if !c.switchedOn(ClusterTagsOverwrite, cluster.id) {
		return
	}
	var ids []string
	for _, ip := range cluster.properties().Objects("networkProfile.loadBalancerProfile.outboundIPs.publicIPs") {
		ids = append(ids, ip.ID())
	}
	for _, pool := range cluster.childrenOf(typePool) {
		if subnet := c.find(pool.properties().Text("vnetSubnetID")); subnet != nil {
			ids = append(ids, subnet.properties().Text("routeTable.id"))
		}
	}
	cluster.tagged = nil
	for _, id := range ids {
		if given := c.find(id); given != nil && given.owner == nil {
			c.retag(given, cluster.body.StringMap("tags"))
			cluster.tagged = append(cluster.tagged, id)
		}
	}
}

// withdrawTags removes a deleted cluster's tags from where spreadTags put them.
func (c *cloud) withdrawTags(cluster *resource) {
	for _, id := range cluster.tagged {
		if given := c.find(id); given != nil {
			tags := given.body.StringMap("tags")
			for name := range cluster.body.StringMap("tags") {
				delete(tags, name)
			}
			c.retag(given, tags)
		}
	}
}

func (c *cloud) retag(r *resource, tags map[string]string) {
	r.body.Set("tags", tags)
	r.body.dropEmpty("tags")
	c.save(r, r.body)
}
