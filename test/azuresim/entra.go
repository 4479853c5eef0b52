package azuresim

import (
	"cmp"
	"crypto/x509"
	"encoding/pem"
	"errors"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"time"

	"github.com/golang-jwt/jwt/v5"
)

// aksServerAppID is the audience of the tokens that a cluster with Entra integration accepts.
const aksServerAppID = "6dae42f8-4368-4678-94ff-3960e28e3630"

// Principal is an Entra application with its service principal.
type Principal struct {
	ClientID string `json:"clientId"`
	ObjectID string `json:"objectId"`
	// Secret is its client secret; empty means that it has none.
	Secret string `json:"secret,omitempty"`
	// Certificate is the PEM certificate whose key may sign its assertions.
	Certificate string `json:"certificate,omitempty"`
	// Federated lets it sign in with the simulator's federated token.
	Federated bool `json:"federated,omitempty"`
	// Groups are the IDs of the Entra groups that it belongs to.
	Groups []string `json:"groups,omitempty"`
	// Grants are roles that it has besides those of role assignment resources.
	Grants []Grant `json:"grants,omitempty"`
	// Denied actions are refused whatever its roles, as in "Microsoft.Authorization/*/write".
	Denied []string `json:"denied,omitempty"`
	// TokenLifetime defaults to an hour.
	TokenLifetime time.Duration `json:"tokenLifetime,omitempty"`
	// TokenEpoch is stamped on its tokens: raising it revokes those already issued.
	TokenEpoch int `json:"tokenEpoch,omitempty"`
}

// NewPrincipal returns a principal like the ready one, with IDs and a secret of its own.
// Client.SetPrincipal registers it.
func NewPrincipal() Principal {
	return Principal{
		ClientID: newGUID(), ObjectID: newGUID(), Secret: "secret-" + newGUID(), Federated: true,
		Groups: []string{AdminGroupID}, Grants: []Grant{{Role: RoleOwner, Scope: SubscriptionScope}},
	}
}

type accessClaims struct {
	jwt.RegisteredClaims
	ClientID string `json:"appid"`
	ObjectID string `json:"oid"`
	TenantID string `json:"tid"`
	Epoch    int    `json:"epoch"`
}

func (c *cloud) serveEntra(w http.ResponseWriter, r *http.Request, env *environment) {
	tenant, endpoint, _ := strings.Cut(strings.TrimPrefix(r.URL.Path, "/"), "/")
	base := "https://" + r.TLS.ServerName + "/" + tenant
	switch {
	case endpoint == "discovery/instance":
		discoverInstance(r.URL.Query().Get("authorization_endpoint")).send(w)
	case !oneOf(tenant, TenantID):
		oauthError(http.StatusBadRequest, "invalid_tenant", "AADSTS90002: Tenant '"+tenant+"' not found.").send(w)
	case endpoint == "v2.0/.well-known/openid-configuration":
		success(Object{
			"issuer":                 base + "/v2.0",
			"authorization_endpoint": base + "/oauth2/v2.0/authorize",
			"token_endpoint":         base + "/oauth2/v2.0/token",
		}).send(w)
	case endpoint == "oauth2/v2.0/token" && r.ParseForm() == nil:
		signIn := SignIn{ClientID: r.PostForm.Get("client_id"), Host: r.TLS.ServerName, Time: time.Now()}
		var answer reply
		c.locked(func() {
			answer = c.issueToken(r.PostForm, env, &signIn)
			signIn.Status = answer.status
			c.signIns = append(c.signIns, signIn)
		})
		answer.send(w)
	default:
		oauthError(http.StatusNotFound, "invalid_request", "AADSTS90056: This endpoint is not served.").send(w)
	}
}

func discoverInstance(authorizationEndpoint string) reply {
	endpoint, err := url.Parse(authorizationEndpoint)
	if err != nil || environmentOfHost(endpoint.Hostname()) == nil {
		return oauthError(http.StatusBadRequest, "invalid_instance", "AADSTS50049: Unknown or invalid instance.")
	}
	host := endpoint.Hostname()
	return success(Object{
		"tenant_discovery_endpoint": strings.TrimSuffix(authorizationEndpoint, "oauth2/v2.0/authorize") + "v2.0/.well-known/openid-configuration",
		"api-version":               "1.1",
		"metadata":                  []Object{{"preferred_network": host, "preferred_cache": host, "aliases": []string{host}}},
	})
}

func oauthError(status int, code, description string) reply {
	return reply{status: status, body: Object{"error": code, "error_description": description}}
}

func (c *cloud) issueToken(form url.Values, env *environment, signIn *SignIn) reply {
	for scope := range strings.FieldsSeq(form.Get("scope")) {
		if resource, found := strings.CutSuffix(scope, "/.default"); found {
			signIn.Audience = strings.TrimSuffix(resource, "/")
		}
	}
	principal := c.principals[strings.ToLower(signIn.ClientID)]
	switch {
	case form.Get("grant_type") != "client_credentials":
		return oauthError(http.StatusBadRequest, "unsupported_grant_type", "AADSTS70003: The grant type is not supported.")
	case principal == nil:
		return oauthError(http.StatusBadRequest, "unauthorized_client", "AADSTS700016: Application with identifier '"+signIn.ClientID+"' was not found in the directory.")
	case signIn.Audience != aksServerAppID && !slices.Contains(env.audiences(), signIn.Audience):
		return oauthError(http.StatusBadRequest, "invalid_resource", "AADSTS500011: The resource principal named '"+signIn.Audience+"' was not found in the tenant.")
	}
	var refusal string
	if signIn.Credential, refusal = c.checkCredential(principal, form); refusal != "" {
		return oauthError(http.StatusUnauthorized, "invalid_client", refusal)
	}
	lifetime := cmp.Or(principal.TokenLifetime, time.Hour)
	token, err := jwt.NewWithClaims(jwt.SigningMethodHS256, accessClaims{
		RegisteredClaims: jwt.RegisteredClaims{
			ID: newGUID(), Subject: principal.ObjectID, Audience: []string{signIn.Audience},
			IssuedAt: jwt.NewNumericDate(signIn.Time), ExpiresAt: jwt.NewNumericDate(signIn.Time.Add(lifetime)),
		},
		ClientID: principal.ClientID, ObjectID: principal.ObjectID, TenantID: TenantID, Epoch: principal.TokenEpoch,
	}).SignedString(c.tokenKey)
	if err != nil {
		return oauthError(http.StatusInternalServerError, "server_error", err.Error())
	}
	return success(Object{"token_type": "Bearer", "access_token": token, "expires_in": int(lifetime.Seconds())})
}

// checkCredential names the kind of credential in a token request, and why it is refused, if it is.
func (c *cloud) checkCredential(principal *Principal, form url.Values) (credential, refusal string) {
	switch assertion := strings.TrimSpace(form.Get("client_assertion")); assertion {
	case "":
		if principal.Secret == "" || form.Get("client_secret") != principal.Secret {
			refusal = "AADSTS7000215: Invalid client secret provided."
		}
		return "secret", refusal
	case c.federatedToken:
		if !principal.Federated {
			refusal = "AADSTS70021: No matching federated identity record found for presented assertion."
		}
		return "federated", refusal
	default:
		_, err := jwt.Parse(assertion, principal.publicKey, jwt.WithSubject(principal.ClientID), jwt.WithExpirationRequired())
		if err != nil {
			refusal = "AADSTS700027: The client assertion is not valid: " + err.Error()
		}
		return "certificate", refusal
	}
}

func (p *Principal) publicKey(*jwt.Token) (any, error) {
	block, _ := pem.Decode([]byte(p.Certificate))
	if block == nil {
		return nil, errors.New("the application has no PEM certificate")
	}
	certificate, err := x509.ParseCertificate(block.Bytes)
	if err != nil {
		return nil, err
	}
	return certificate.PublicKey, nil
}

func bearerToken(r *http.Request) string {
	return strings.TrimPrefix(r.Header.Get("Authorization"), "Bearer ")
}

// authenticate returns the principal whose token the request carries.
func (c *cloud) authenticate(r *http.Request, audiences ...string) (*Principal, *Error) {
	var claims accessClaims
	_, err := jwt.ParseWithClaims(bearerToken(r), &claims, func(*jwt.Token) (any, error) { return c.tokenKey, nil }, jwt.WithAudience(audiences...))
	principal := c.principals[strings.ToLower(claims.ClientID)]
	switch {
	case bearerToken(r) == "":
		return nil, refuse(http.StatusUnauthorized, "AuthenticationFailed", "The 'Authorization' header is missing.")
	case errors.Is(err, jwt.ErrTokenExpired):
		return nil, refuse(http.StatusUnauthorized, "ExpiredAuthenticationToken", "The access token has expired.")
	case errors.Is(err, jwt.ErrTokenInvalidAudience):
		return nil, refuse(http.StatusUnauthorized, "InvalidAuthenticationTokenAudience", "The access token is for %v, not for one of %v.", claims.Audience, audiences)
	case err != nil || principal == nil || claims.Epoch != principal.TokenEpoch:
		return nil, refuse(http.StatusUnauthorized, "InvalidAuthenticationToken", "The access token is invalid.")
	}
	return principal, nil
}
