package e2e

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"net/http"
	"slices"
	"strings"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	infrav1 "github.com/capaks/cluster-api-provider-aks/api/v1beta1"
	"github.com/capaks/cluster-api-provider-aks/test/azuresim"
	"github.com/capaks/cluster-api-provider-aks/test/sandbox"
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
	{4, (*sequence).troubleManager}, {4, (*sequence).changeLeader}, {4, (*sequence).restartProgram},
	{3, func(s *sequence) string { s.Calm(); return "end the faults" }},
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

// troubleManager befalls a standby too, which may be the leader by the time that it matters.
func (s *sequence) troubleManager() (done string) {
	kind, writes, seed := s.random.IntN(4), 1+s.random.IntN(8), s.random.Uint64()
	for _, m := range s.managers {
		switch own := rand.New(rand.NewPCG(seed, 0)); kind {
		case 0:
			m.Kill()
			done = "kill the manager"
		case 1:
			m.KillAfter(writes)
			done = fmt.Sprintf("kill the manager after %d writes", writes)
		case 2:
			m.LoseReplies(own, 0.3)
			done = "lose Kubernetes' replies"
		default:
			m.LagWatches(own, 2*time.Second)
			done = "lag the watches"
		}
	}
	return done
}

// changeLeader freezes the leader through an edit, and wakes it once the other has taken over.
func (s *sequence) changeLeader() string {
	if len(s.managers) < 2 || !s.applied {
		return ""
	}
	s.calmManagers() // A kill would depose it first.
	var leaders []*ownManager
	Eventually(s.managers).Should(ContainElement(HaveField("Leads()", true), &leaders))
	leader, standby := leaders[0], s.managers[1-slices.Index(s.managers, leaders[0])]
	leader.Freeze()
	s.tell("freeze the leader")
	s.step(edits)
	Eventually(standby.Leads).Should(BeTrue())
	leader.WakeDeposed()
	return "wake it, under another leader"
}

// restartProgram is for Serial specs, as all specs share these programs.
func (s *sequence) restartProgram() string {
	if !CurrentSpecReport().IsSerial {
		return ""
	}
	program := pick(s, sandbox.ASO, sandbox.APIServer)
	programs.KillProgram(program)
	Expect(programs.StartProgram(ctx, program)).To(Succeed())
	if program == sandbox.APIServer {
		s.managers[0].TakeExits() // One that had just been killed could not start meanwhile.
	}
	return "restart " + string(program)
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
