package diagnostics

import (
	"context"
	"errors"
	"net/http"
	"strings"
	"time"

	"github.com/go-logr/logr"
	authenticationv1 "k8s.io/api/authentication/v1"
	authorizationv1 "k8s.io/api/authorization/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	authenticationclient "k8s.io/client-go/kubernetes/typed/authentication/v1"
	authorizationclient "k8s.io/client-go/kubernetes/typed/authorization/v1"
	"k8s.io/client-go/rest"
	metricsserver "sigs.k8s.io/controller-runtime/pkg/metrics/server"
)

// +kubebuilder:rbac:groups=authentication.k8s.io,resources=tokenreviews,verbs=create
// +kubebuilder:rbac:groups=authorization.k8s.io,resources=subjectaccessreviews,verbs=create

const reviewTimeout = 10 * time.Second

// guard asks the API server who each caller is, and whether they may use the path.
type guard struct {
	tokens authenticationclient.TokenReviewInterface
	access authorizationclient.SubjectAccessReviewInterface
}

func newGuard(config *rest.Config, httpClient *http.Client) (metricsserver.Filter, error) {
	authentication, authenticationErr := authenticationclient.NewForConfigAndClient(config, httpClient)
	authorization, authorizationErr := authorizationclient.NewForConfigAndClient(config, httpClient)
	if err := errors.Join(authenticationErr, authorizationErr); err != nil {
		return nil, err
	}
	g := guard{tokens: authentication.TokenReviews(), access: authorization.SubjectAccessReviews()}
	return func(log logr.Logger, next http.Handler) (http.Handler, error) {
		return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			status, err := g.judge(r)
			if err != nil {
				log.Error(err, "Cannot check a caller of the diagnostics endpoint")
			}
			if status != http.StatusOK {
				http.Error(w, http.StatusText(status), status)
				return
			}
			next.ServeHTTP(w, r)
		}), nil
	}, nil
}

func (g guard) judge(r *http.Request) (status int, err error) {
	ctx, cancel := context.WithTimeout(r.Context(), reviewTimeout)
	defer cancel()
	credential := strings.Fields(r.Header.Get("Authorization"))
	if len(credential) != 2 || !strings.EqualFold(credential[0], "Bearer") {
		return http.StatusUnauthorized, nil
	}
	token, err := g.tokens.Create(ctx, &authenticationv1.TokenReview{Spec: authenticationv1.TokenReviewSpec{Token: credential[1]}}, metav1.CreateOptions{})
	if err != nil {
		return http.StatusInternalServerError, err
	}
	if !token.Status.Authenticated {
		return http.StatusUnauthorized, nil
	}
	review := ReviewFor(token.Status.User)
	review.Spec.NonResourceAttributes = &authorizationv1.NonResourceAttributes{Verb: strings.ToLower(r.Method), Path: r.URL.Path}
	if review, err = g.access.Create(ctx, review, metav1.CreateOptions{}); err != nil {
		return http.StatusInternalServerError, err
	}
	if !review.Status.Allowed {
		return http.StatusForbidden, nil
	}
	return http.StatusOK, nil
}

// ReviewFor starts a question about what a user may do.
func ReviewFor(user authenticationv1.UserInfo) *authorizationv1.SubjectAccessReview {
	spec := authorizationv1.SubjectAccessReviewSpec{User: user.Username, UID: user.UID, Groups: user.Groups, Extra: map[string]authorizationv1.ExtraValue{}}
	for key, values := range user.Extra {
		spec.Extra[key] = authorizationv1.ExtraValue(values)
	}
	return &authorizationv1.SubjectAccessReview{Spec: spec}
}
