package azuresim

import (
	"cmp"
	"net/http"
	"strings"
)

// standInKind stores any body under a type that has no rules here, such as a storage account.
// Like a network interface, it occupies the subnets and public IPs that its IP configurations name.
func standInKind(armType string) *kind {
	return &kind{
		armType:    armType,
		tracked:    strings.Count(armType, "/") == 1 && !within(armType, "Microsoft.Authorization"),
		create:     protocol{status: http.StatusCreated},
		update:     protocol{status: http.StatusOK},
		remove:     protocol{status: http.StatusOK},
		references: standInReferences,
	}
}

func standInReferences(r *resource) []reference {
	var references []reference
	for _, list := range []string{"ipConfigurations", "gatewayIPConfigurations", frontends} {
		for _, config := range r.properties().Objects(list) {
			id := r.id + "/" + list + "/" + cmp.Or(config.Name(), "ipconfig1")
			references = append(references, ipConfigurationReferences(id, config)...)
		}
	}
	if id := r.body.Text("properties.networkSecurityGroup.id"); id != "" {
		references = append(references, reference{target: id, armType: typeSecurityGroup, shownAs: "networkInterfaces"})
	}
	return references
}
