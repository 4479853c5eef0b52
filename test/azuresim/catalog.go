package azuresim

import (
	"fmt"
	"slices"
	"strings"
)

// A region and a VM size that are on offer.
const (
	Location = "westus2"
	VMSize   = "Standard_D2s_v3"
)

// The host names of a private cloud, for trying custom endpoints. It has the public regions, and
// its token audience is its Resource Manager URL.
const (
	CustomResourceManagerHost = "management.azure.test"
	CustomAuthorityHost       = "login.azure.test"
)

const (
	oldestMinor, newestMinor = 31, 36
	newestPatch              = 9
)

// KubernetesVersions are the versions on offer, ascending and without a "v".
var KubernetesVersions = func() []string {
	var versions []string
	for minor := oldestMinor; minor <= newestMinor; minor++ {
		for patch := range newestPatch + 1 {
			versions = append(versions, version{minor, patch}.String())
		}
	}
	return versions
}()

// environment is one of Azure's clouds.
type environment struct {
	armHost, classicHost string
	loginHosts           []string
	aksDomain            string
	issuerDomain         string
	regions              []string
}

var publicRegions = strings.Fields(`australiaeast australiasoutheast brazilsouth canadacentral canadaeast
	centralindia centralus eastasia eastus eastus2 francecentral germanywestcentral israelcentral italynorth
	japaneast japanwest koreacentral mexicocentral newzealandnorth northcentralus northeurope norwayeast polandcentral
	qatarcentral southafricanorth southcentralus southeastasia southindia spaincentral swedencentral
	switzerlandnorth uaenorth uksouth ukwest westcentralus westeurope westus westus2 westus3`)

var regionsWithoutZones = strings.Fields(`australiasoutheast canadaeast northcentralus southindia ukwest
	westcentralus westus usgovarizona usgovtexas chinaeast2 chinaeast3 chinanorth2`)

var environments = []*environment{
	{
		armHost: "management.azure.com", classicHost: "management.core.windows.net",
		loginHosts: []string{"login.microsoftonline.com"},
		aksDomain:  "azmk8s.io", issuerDomain: "oic.prod-aks.azure.com", regions: publicRegions,
	},
	{
		armHost: "management.usgovcloudapi.net", classicHost: "management.core.usgovcloudapi.net",
		loginHosts: []string{"login.microsoftonline.us"},
		aksDomain:  "cx.aks.containerservice.azure.us", issuerDomain: "oic.prod-aks.azure.us",
		regions: []string{"usgovarizona", "usgovtexas", "usgovvirginia"},
	},
	{
		armHost: "management.chinacloudapi.cn", classicHost: "management.core.chinacloudapi.cn",
		loginHosts: []string{"login.chinacloudapi.cn", "login.partner.microsoftonline.cn"},
		aksDomain:  "cx.prod.service.azk8s.cn", issuerDomain: "oic.prod-aks.azure.cn",
		regions: []string{"chinaeast2", "chinaeast3", "chinanorth2", "chinanorth3"},
	},
	{
		armHost: CustomResourceManagerHost, classicHost: CustomResourceManagerHost,
		loginHosts: []string{CustomAuthorityHost}, regions: publicRegions,
	},
}

func findEnvironment(wanted func(*environment) bool) *environment {
	if i := slices.IndexFunc(environments, wanted); i >= 0 {
		return environments[i]
	}
	return nil
}

func environmentOfHost(host string) *environment {
	return findEnvironment(func(e *environment) bool { return oneOf(host, e.armHost) || oneOf(host, e.loginHosts...) })
}

func environmentOfRegion(region string) *environment {
	return findEnvironment(func(e *environment) bool { return slices.Contains(e.regions, region) })
}

// offers takes a nil environment for the portal, which reaches every cloud.
func (e *environment) offers(region string) bool {
	if e == nil {
		return environmentOfRegion(region) != nil
	}
	return slices.Contains(e.regions, region)
}

func (e *environment) audiences() []string {
	return []string{"https://" + e.armHost, "https://" + e.classicHost}
}

func checkZones(zones []string, region, code string) *Error {
	for _, zone := range zones {
		if !oneOf(zone, "1", "2", "3") || slices.Contains(regionsWithoutZones, region) {
			return badRequest(code, "Availability zone '%s' is not available in region '%s'.", zone, region)
		}
	}
	return nil
}

type vmSize struct {
	cores int
	// localGB is the room for an ephemeral OS disk, in the cache or on the temporary disk.
	localGB int
}

// vmSizes is keyed by lower-case name.
var vmSizes = func() map[string]vmSize {
	common := []int{2, 4, 8, 16, 32, 48, 64, 96}
	sizes := map[string]vmSize{}
	for _, family := range []struct {
		formats   string
		cores     []int
		gbPerCore float64
	}{
		{"D%d_v3 D%d_v4 D%d_v5 D%ds_v4 D%ds_v5 D%ds_v6 D%das_v5 D%das_v6 D%dps_v5 D%dps_v6 D%dls_v5 D%dls_v6 D%dals_v6", common, 0},
		{"E%d_v3 E%d_v5 E%ds_v4 E%ds_v5 E%ds_v6 E%das_v5 E%das_v6 E%dps_v5 F%das_v6 DC%das_v5 EC%das_v5", common, 0},
		{"D%ds_v3 E%ds_v3 D%das_v4 E%das_v4", common, 25},
		{"D%dd_v4 D%dd_v5 D%dds_v4 D%dds_v5 D%dads_v5 D%dpds_v5 D%dlds_v5 E%dds_v4 E%dds_v5 E%dads_v5 E%dpds_v5 DC%dads_v5", common, 37.5},
		{"D%dds_v6 D%dads_v6 D%dpds_v6 E%dds_v6 E%dads_v6", common, 55},
		{"F%ds_v2", []int{2, 4, 8, 16, 32, 48, 64, 72}, 16},
		{"B%ds B%dms B%ds_v2 B%das_v2 B%dls_v2 B%dals_v2 B%dps_v2", []int{2, 4, 8, 16}, 0},
		{"A%d_v2 A%dm_v2", []int{2, 4, 8}, 0},
		{"L%ds_v3 L%das_v3", []int{8, 16, 32, 48, 64, 80}, 10},
		{"M%ds M%dms", []int{32, 64, 128}, 30},
		{"NC%ds_v3", []int{6, 12, 24}, 56},
		{"NC%das_T4_v3", []int{4, 8, 16, 64}, 22},
		{"NC%dads_A100_v4", []int{24, 48, 96}, 10},
		{"NC%dads_H100_v5", []int{40}, 20},
		{"ND%dasr_v4 ND%damsr_A100_v4 ND%disr_H100_v5", []int{96}, 10},
		{"NV%dads_A10_v5", []int{6, 12, 18, 36, 72}, 20},
		{"HB%drs_v2 HB%drs_v3", []int{120}, 4},
	} {
		for format := range strings.FieldsSeq(family.formats) {
			for _, cores := range family.cores {
				sizes[strings.ToLower("Standard_"+fmt.Sprintf(format, cores))] = vmSize{cores, int(family.gbPerCore * float64(cores))}
			}
		}
	}
	// The Dv2 sizes are numbered, not named for their cores.
	for number, cores := range map[int]int{1: 1, 2: 2, 3: 4, 4: 8, 5: 16, 11: 2, 12: 4, 13: 8, 14: 16} {
		sizes[fmt.Sprintf("standard_d%d_v2", number)] = vmSize{cores: cores}
		sizes[fmt.Sprintf("standard_ds%d_v2", number)] = vmSize{cores, 43 * cores}
	}
	return sizes
}()
