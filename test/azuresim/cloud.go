package azuresim

import (
	"context"
	"crypto/rand"
	"strings"
	"sync"

	"golang.org/x/time/rate"
)

// cloud is all of the simulator's state. One lock guards it; methods expect their caller to hold
// it unless they serve HTTP or say otherwise.
type cloud struct {
	ctx            context.Context
	work           sync.WaitGroup
	clusters       Clusters
	ca             *authority
	proxyURL       string
	federatedToken string
	tokenKey       []byte
	kinds          map[string]*kind

	mu         sync.Mutex
	resources  map[string]*resource
	referrers  map[string]map[*resource]bool
	operations map[string]*operation
	apiServers map[string]*apiServer
	principals map[string]*Principal
	// managedIdentities holds the principal IDs that Azure itself has created.
	managedIdentities map[string]bool
	requests          []Request
	signIns           []SignIn
	faults            []*injection
	buckets           map[string]*rate.Limiter
	speeds            map[string]Speed
	switches          map[scopedSwitch]bool
	tagPolicies       map[string]map[string]string
	publicAddresses   uint32
	// defaultVersion is for clusters that ask for none.
	defaultVersion string
}

func newCloud(ctx context.Context, options Options, ca *authority, proxyURL string) *cloud {
	owner := NewPrincipal()
	owner.ClientID, owner.ObjectID, owner.Secret = ClientID, ObjectID, ClientSecret
	c := &cloud{
		ctx:               ctx,
		defaultVersion:    "1.35",
		clusters:          options.Clusters,
		ca:                ca,
		proxyURL:          proxyURL,
		federatedToken:    rand.Text(),
		tokenKey:          []byte(rand.Text() + rand.Text()),
		kinds:             map[string]*kind{},
		resources:         map[string]*resource{},
		referrers:         map[string]map[*resource]bool{},
		operations:        map[string]*operation{},
		apiServers:        map[string]*apiServer{},
		principals:        map[string]*Principal{ClientID: &owner},
		managedIdentities: map[string]bool{},
		buckets:           map[string]*rate.Limiter{},
		speeds:            map[string]Speed{"": options.Speed},
		switches:          map[scopedSwitch]bool{},
		tagPolicies:       map[string]map[string]string{},
	}
	for _, k := range simulatedKinds() {
		c.kinds[strings.ToLower(k.armType)] = k
	}
	return c
}

func (c *cloud) locked(f func()) {
	c.mu.Lock()
	defer c.mu.Unlock()
	f()
}

// speed returns the speed of the narrowest scope around id that has one.
func (c *cloud) speed(id string) Speed {
	for scope := strings.ToLower(id); ; scope = scope[:max(0, strings.LastIndex(scope, "/"))] {
		if speed, ok := c.speeds[scope]; ok {
			return speed
		}
	}
}
