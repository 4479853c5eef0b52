package e2e

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"net/http"
	"slices"
	"strings"
	"time"

	. "github.com/onsi/gomega"

	infrav1 "github.com/capaks/cluster-api-provider-aks/api/v1beta1"
	"github.com/capaks/cluster-api-provider-aks/test/azuresim"
)

// azureFaults are the ways in which Azure can answer a request badly.
var azureFaults = map[string]func(method, path string) azuresim.Fault{
	"throttles":                     azuresim.Throttle,
	"answers 500":                   refusal(http.StatusInternalServerError, "InternalServerError"),
	"answers 409":                   refusal(http.StatusConflict, "AnotherOperationInProgress"),
	"denies permission":             refusal(http.StatusForbidden, "AuthorizationFailed"),
	"refuses as ASO retries hourly": refusal(http.StatusBadRequest, "ScopeLocked"),
	"refuses as ASO never retries":  refusal(http.StatusBadRequest, "InvalidRequestContent"),
	"loses replies":                 azuresim.LoseReply,
	"fails operations": func(method, path string) azuresim.Fault {
		return azuresim.Fail(method, path, "InternalOperationError", "The operation failed.")
	},
}

func refusal(status int, code string) func(method, path string) azuresim.Fault {
	return func(method, path string) azuresim.Fault { return azuresim.Refuse(method, path, status, code, "") }
}

var faults = []move{
	{10, (*sequence).troubleAzure}, {4, (*sequence).lose}, {1, (*sequence).deny}, {1, (*sequence).slowDown}, {1, (*sequence).holdOperations},
	{4, (*sequence).troubleManager}, {3, func(s *sequence) string { s.Calm(); return "end the faults" }},
}

func (s *sequence) somePath() string {
	return pick(s, "*", "*", "*/agentPools/*", "*/agentPools/*", "*/managedClusters/"+s.Name, "*/Microsoft.Network/*", "*/subnets/*", "*/operations/*")
}

func (s *sequence) troubleAzure() string {
	name := pick(s, slices.Sorted(maps.Keys(azureFaults))...)
	method := pick(s, "", http.MethodGet, http.MethodPut, http.MethodPut, http.MethodDelete)
	fault := azureFaults[name](method, s.somePath()).Times(pick(s, 0, 1, 3, 5))
	s.Inject(fault)
	return fmt.Sprintf("Azure %s: %s %s, count %d", name, fault.Method, fault.Path, fault.Count)
}

func (s *sequence) holdOperations() string {
	fault := azuresim.Hold(pick(s, http.MethodPut, http.MethodDelete), pick(s, "*/agentPools/*", "*/managedClusters/"+s.Name, "*/Microsoft.Network/*"))
	s.Inject(fault)
	return fmt.Sprintf("Azure holds %s %s", fault.Method, fault.Path)
}

func (s *sequence) slowDown() string {
	s.SlowDown()
	s.lifts = append(s.lifts, func() { Expect(azure.SetSpeed(ctx, s.GroupID(), azuresim.Instant)).To(Succeed()) })
	return "Azure's operations take seconds"
}

func (s *sequence) deny() string {
	denied := s.Principal
	denied.Denied = []string{pick(s, "*", "*/write", "*/delete", "*/action", "Microsoft.Network/*", "Microsoft.Authorization/*")}
	Expect(azure.SetPrincipal(ctx, denied)).To(Succeed())
	s.lifts = append(s.lifts, func() { Expect(azure.SetPrincipal(ctx, s.Principal)).To(Succeed()) })
	return "deny " + denied.Denied[0]
}

func (s *sequence) lose() string {
	keys := s.inOrder(maps.Keys(s.wanted()))
	if len(keys) == 0 {
		return ""
	}
	key := pick(s, keys...)
	if slices.ContainsFunc(s.Pools, func(p *pool) bool { return under(key, p.ID()) && p.Managed.Spec.Mode == infrav1.PoolModeSystem }) {
		return ""
	}
	// AKS lets nobody delete its last System pool, and this one may not have stopped being that.
	if pools := s.survey()[key]; !slices.ContainsFunc(pools, func(p azuresim.Object) bool { return p.Text("properties.mode") == "System" }) {
		s.Lose(key)
	}
	s.lostAny = true
	return "lose " + key
}

func (s *sequence) troubleManager() string {
	if s.manager == nil {
		return ""
	}
	own := rand.New(rand.NewPCG(s.random.Uint64(), 0))
	switch s.random.IntN(4) {
	case 0:
		s.manager.Kill()
		return "kill the manager"
	case 1:
		writes := 1 + s.random.IntN(8)
		s.manager.KillAfter(writes)
		return fmt.Sprintf("kill the manager after %d writes", writes)
	case 2:
		s.manager.LoseReplies(own, 0.3)
		return "lose Kubernetes' replies"
	}
	s.manager.LagWatches(own, 2*time.Second)
	return "lag the watches"
}

// plantings put someone else's resources inside ours. They are for a world that has settled, as ASO writes a
// network by reading it and sending it back, which drops a child that is made in between.
var plantings = []move{
	{1, func(s *sequence) string {
		return s.planted(putPlain(s.Group(), "Microsoft.Storage/storageAccounts", s.newName("theirs")))
	}},
	{2, func(s *sequence) string {
		id := s.vnet() + "/subnets/" + s.newName("theirs")
		putSubnet(id, fmt.Sprintf("10.8.%d.0/24", 100+len(s.foreign)))
		return s.planted(id)
	}},
	{2, func(s *sequence) string {
		id := s.ID() + "/agentPools/" + s.newName("theirs")
		putInAzure(id, azuresim.Object{"properties": azuresim.Object{"mode": "User", "count": 0, "vmSize": azuresim.VMSize, "vnetSubnetID": s.nodeSubnet()}})
		return s.planted(id)
	}},
	{1, func(s *sequence) string {
		if s.network == nil {
			return ""
		}
		id := s.NetworkID("networkSecurityGroups/nodes/securityRules/" + s.newName("theirs"))
		putInAzure(id, azuresim.Object{"properties": azuresim.Object{
			"priority": 2000 + s.names, "access": "Deny", "direction": "Inbound", "protocol": "Tcp",
			"sourceAddressPrefix": "*", "sourcePortRange": "*", "destinationAddressPrefix": "*", "destinationPortRange": "23",
		}})
		return s.planted(id)
	}},
}

func (s *sequence) planted(id string) string {
	s.noteForeign(id)
	return "plant " + strings.ToLower(id)
}
