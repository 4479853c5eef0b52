package identity

import (
	"fmt"

	infrav1 "github.com/capaks/cluster-api-provider-aks/api/v1beta1"
)

// Unusable says why an identity cannot be used.
type Unusable struct {
	// Reason is WaitingForIdentity, IdentityNotAllowed or, from Check, SignInFailed.
	Reason  string
	Message string
	// Revoked is set if no identity allows the owner's namespace, so that its copy of a credential must go.
	Revoked bool
}

func (u *Unusable) Error() string { return u.Message }

func incomplete(format string, args ...any) error {
	return &Unusable{Reason: infrav1.WaitingForIdentityReason, Message: fmt.Sprintf(format, args...)}
}

func missing(format string, args ...any) error {
	return &Unusable{Reason: infrav1.WaitingForIdentityReason, Message: fmt.Sprintf(format, args...), Revoked: true}
}

func notAllowed(format string, args ...any) error {
	return &Unusable{Reason: infrav1.IdentityNotAllowedReason, Message: fmt.Sprintf(format, args...), Revoked: true}
}
