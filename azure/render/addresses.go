package render

import (
	"encoding/binary"
	"net/netip"
	"slices"
	"strings"
)

// Azure keeps a subnet's first four addresses, and its last.
const (
	reservedAtStart   = 4
	reservedAddresses = reservedAtStart + 1
)

// Capacity is the number of IPv4 addresses that a subnet's range can give out.
func Capacity(subnet netip.Prefix) int64 {
	if !subnet.IsValid() || !subnet.Addr().Is4() {
		return 0
	}
	return max(0, int64(1)<<(32-subnet.Bits())-reservedAddresses)
}

// Usable reports whether Azure gives out that address of a subnet's range.
func Usable(subnet netip.Prefix, address netip.Addr) bool {
	first := subnet.Masked().Addr()
	for range reservedAtStart {
		first = first.Next()
	}
	return subnet.Contains(address) && subnet.Contains(first) && !address.Less(first) && subnet.Contains(address.Next())
}

// DefaultFrontendAddress is a range's hundredth address or, in a smaller range, the last usable one.
func DefaultFrontendAddress(subnet netip.Prefix) (netip.Addr, bool) {
	const preferred = 100
	if Capacity(subnet) == 0 {
		return netip.Addr{}, false
	}
	address := subnet.Masked().Addr().As4()
	offset := uint32(min(preferred, reservedAtStart+Capacity(subnet)-1))
	binary.BigEndian.PutUint32(address[:], binary.BigEndian.Uint32(address[:])+offset)
	return netip.AddrFrom4(address), true
}

// IsIPv6 tells the family of an address or range from its text.
func IsIPv6(text string) bool {
	return strings.Contains(text, ":")
}

func firstIPv4(ranges []string) string {
	if i := slices.IndexFunc(ranges, func(text string) bool { return !IsIPv6(text) }); i >= 0 {
		return ranges[i]
	}
	return ""
}
