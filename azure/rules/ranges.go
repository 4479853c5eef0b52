package rules

import (
	"fmt"
	"net/netip"
	"slices"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/capaks/cluster-api-provider-aks/azure/render"
)

var (
	reservedByAKS = []netip.Prefix{
		netip.MustParsePrefix("169.254.0.0/16"), netip.MustParsePrefix("172.30.0.0/16"),
		netip.MustParsePrefix("172.31.0.0/16"), netip.MustParsePrefix("192.0.2.0/24"),
	}
	reservedByAzure = []netip.Prefix{
		netip.MustParsePrefix("127.0.0.0/8"), netip.MustParsePrefix("224.0.0.0/4"),
		netip.MustParsePrefix("255.255.255.255/32"), netip.MustParsePrefix("168.63.129.16/32"),
	}
)

// span is an address range, with where it comes from.
type span struct {
	netip.Prefix
	path *field.Path
	// owner names it in a sentence, such as "subnet nodes".
	owner string
	// defaulted ranges are not in the manifest. A guessed one is the default of something that may exist already,
	// with a range of its own.
	defaulted, guessed bool
}

func (r span) String() string {
	return fmt.Sprintf("%s, %s", r.owner, r.Prefix)
}

// parseRange returns an invalid prefix for text that it has refused.
func (s subject) parseRange(path *field.Path, text string) netip.Prefix {
	prefix, err := netip.ParsePrefix(text)
	if err != nil || prefix.Addr().Is4In6() {
		s.invalid(path, text, "use an address range, such as 10.1.0.0/16")
		return netip.Prefix{}
	}
	if prefix != prefix.Masked() {
		s.invalid(path, text, "use the range's first address: %s", prefix.Masked())
		return netip.Prefix{}
	}
	for _, reserved := range reservedByAKS {
		s.checkApart(span{Prefix: prefix, path: path}, span{Prefix: reserved, owner: "a range that AKS reserves"})
	}
	for _, reserved := range reservedByAzure {
		s.checkApart(span{Prefix: prefix, path: path}, span{Prefix: reserved, owner: "a range that Azure reserves"})
	}
	return prefix
}

// badRange files a problem between two ranges under the first.
func (s subject) badRange(r, other span, format string, args ...any) {
	problem := fmt.Sprintf(format, args...)
	switch {
	case r.guessed || other.guessed:
		s.warn(r.path, "%s %s, unless Azure already has this network with other ranges", r.Prefix, problem)
	case r.defaulted:
		s.required(r.path, "the default for %s %s", r.String()+",", problem)
	default:
		s.invalid(r.path, r.Prefix.String(), "%s", problem)
	}
}

func (s subject) checkApart(r span, others ...span) {
	for _, other := range others {
		if r.Overlaps(other.Prefix) {
			s.badRange(r, other, "overlaps %s: use a range apart from it", other)
		}
	}
}

func (s subject) checkInside(r span, vnet []span) {
	var ranges []netip.Prefix
	for _, outer := range vnet {
		if !r.IsValid() || !outer.IsValid() || contains(outer.Prefix, r.Prefix) {
			return
		}
		ranges = append(ranges, outer.Prefix)
	}
	if len(vnet) > 0 {
		s.badRange(r, vnet[0], "lies outside %s, %v: set this field and that network's range so that it lies inside", vnet[0].owner, ranges)
	}
}

func contains(outer, inner netip.Prefix) bool {
	return outer.Bits() <= inner.Bits() && outer.Contains(inner.Addr())
}

func (s subject) checkSubnetSize(r span) {
	const smallestIPv4, onlyIPv6 = 29, 64
	switch {
	case r.Addr().Is4() && r.Bits() > smallestIPv4:
		s.invalid(r.path, r.Prefix.String(), "use /%d or larger, as Azure keeps five of a subnet's addresses", smallestIPv4)
	case r.Addr().Is6() && r.Bits() != onlyIPv6:
		s.invalid(r.path, r.Prefix.String(), "use a /%d, the only size of an IPv6 subnet in Azure", onlyIPv6)
	}
}

// checkAddress checks a static address against a subnet's ranges, as far as they are known.
func (s subject) checkAddress(path *field.Path, text string, subnet []span) {
	address, err := netip.ParseAddr(text)
	if err != nil {
		s.invalid(path, text, "use an IP address, such as 10.1.0.10")
		return
	}
	for _, r := range subnet {
		if r.guessed || !r.IsValid() || render.Usable(r.Prefix, address) {
			return
		}
	}
	if len(subnet) > 0 {
		s.invalid(path, text, "use an address in %s, other than its first four and its last", subnet[0])
	}
}

func (s subject) checkBetween(path *field.Path, value *int32, least, most int32) {
	if value != nil && (*value < least || *value > most) {
		s.invalid(path, *value, "use %d to %d", least, most)
	}
}

func isAddressOrRange(text string) bool {
	_, notAddress := netip.ParseAddr(text)
	_, notRange := netip.ParsePrefix(text)
	return notAddress == nil || notRange == nil
}

func covers(ranges []string, inner netip.Prefix) bool {
	return slices.ContainsFunc(ranges, func(text string) bool {
		outer, err := netip.ParsePrefix(text)
		return err == nil && contains(outer, inner)
	})
}
