package azuresim

import (
	"net/http"
	"strings"

	"golang.org/x/time/rate"
)

// briskFactor is how much faster than in Azure time passes at Brisk speed: a minute takes a second.
const briskFactor = 60

// bucket is one of Azure's token buckets, with its real refill.
type bucket struct {
	key, code string
	size      int
	perSecond float64
}

func (c *cloud) throttle(request *call) *Error {
	if c.speed(request.id) == Instant {
		return nil
	}
	for _, b := range bucketsOf(request) {
		key := strings.ToLower(b.key)
		if c.buckets[key] == nil {
			c.buckets[key] = rate.NewLimiter(rate.Limit(b.perSecond*briskFactor), b.size)
		}
		if !c.buckets[key].Allow() {
			return throttled(b.code)
		}
	}
	return nil
}

func throttled(code string) *Error {
	err := refuse(http.StatusTooManyRequests, code, "Too many requests. Please try again after %d seconds.", pollInterval)
	err.retryAfter, err.bare = pollInterval, code == "Throttled"
	return err
}

func bucketsOf(request *call) []bucket {
	const armCode = "SubscriptionRequestsThrottled"
	caller := request.subscription + request.clientID()
	arm := bucket{"writes " + caller, armCode, 200, 10}
	network := bucket{"network writes " + request.subscription, "TooManyRequests", 1000, 1000.0 / 300}
	switch request.method {
	case http.MethodGet, http.MethodHead:
		arm = bucket{"reads " + caller, armCode, 250, 25}
		network = bucket{"network reads " + request.subscription, "TooManyRequests", 10000, 10000.0 / 300}
	case http.MethodDelete:
		arm.key = "deletes " + caller
	}
	switch {
	case oneOf(request.provider(), providerNetwork):
		return []bucket{arm, network}
	case oneOf(request.provider(), "Microsoft.ContainerService"):
		return []bucket{arm, aksBucket(request)}
	}
	return []bucket{arm}
}

func aksBucket(request *call) bucket {
	const code = "Throttled"
	cluster := oneOf(request.armType, typeCluster)
	switch {
	case request.method == http.MethodPut && (cluster || oneOf(request.armType, typePool)):
		return bucket{"put " + request.id, code, 20, 1.0 / 60}
	case request.polls():
		return bucket{"operations " + request.subscription, code, 200, 2}
	case request.method == http.MethodGet && cluster && request.group == "":
		return bucket{"list " + request.id, code, 500, 1}
	case request.method == http.MethodGet && cluster:
		return bucket{"get " + request.id, code, 60, 1}
	}
	return bucket{"aks " + request.subscription, code, 60, 1}
}
