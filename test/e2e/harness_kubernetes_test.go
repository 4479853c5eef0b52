package e2e

import (
	"fmt"
	"reflect"
	"slices"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"github.com/onsi/gomega/types"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"sigs.k8s.io/controller-runtime/pkg/client"

	infrav1 "github.com/capaks/cluster-api-provider-aks/api/v1beta1"
	"github.com/capaks/cluster-api-provider-aks/config/aso"
)

// reconcilePolicy is the annotation that tells ASO whether it may write.
const reconcilePolicy = "serviceoperator.azure.com/reconcile-policy"

// asoResourceID is the annotation in which ASO notes an object's Azure ID.
const asoResourceID = "serviceoperator.azure.com/resource-id"

// reporter is an object that has conditions.
type reporter interface {
	client.Object
	GetConditions() []metav1.Condition
}

func kindOf(object client.Object) string {
	GinkgoHelper()
	kind, err := management.GroupVersionKindFor(object)
	Expect(err).NotTo(HaveOccurred())
	return kind.Kind
}

func nameOf(object client.Object) string { return kindOf(object) + "/" + object.GetName() }

func copyOf[T client.Object](object T) T { return object.DeepCopyObject().(T) }

// create creates objects in the management cluster, and leaves the arguments as they are.
func create(objects ...client.Object) {
	GinkgoHelper()
	for _, object := range objects {
		Expect(management.Create(ctx, copyOf(object))).To(Succeed())
	}
}

// tryCreate returns admission's answer to a new object, and creates nothing.
func tryCreate(object client.Object) error {
	return management.Create(ctx, copyOf(object), client.DryRunAll)
}

// edit lets change alter a manifest, and sends the difference, as kubectl apply does.
func edit(object client.Object, change func()) {
	GinkgoHelper()
	Expect(tryEdit(object, change)).To(Succeed())
}

// tryEdit is edit, but returns a refusal, after which the manifest is as it was.
func tryEdit(object client.Object, change func()) error {
	before := copyOf(object)
	change()
	err := management.Patch(ctx, copyOf(object), client.MergeFrom(before))
	if err != nil {
		revertTo(before, object)
	}
	return err
}

// awaitRefusal waits until admission refuses an edit with all the phrases, and changes nothing. It is for a refusal that rests on
// what the manager has just written. Admission reads that from a cache, and would store an edit that came a moment too early.
func awaitRefusal(object client.Object, change func(), phrases ...string) {
	GinkgoHelper()
	before := copyOf(object)
	change()
	after := copyOf(object)
	revertTo(before, object)
	Eventually(func() error {
		return management.Patch(ctx, copyOf(after), client.MergeFrom(before), client.DryRunAll)
	}).Should(beRefused(phrases...))
}

func revertTo(before, object client.Object) {
	reflect.ValueOf(object).Elem().Set(reflect.ValueOf(before).Elem())
}

// remove deletes those of the objects that exist, without waiting.
func remove(objects ...client.Object) {
	GinkgoHelper()
	for _, object := range objects {
		Expect(client.IgnoreNotFound(management.Delete(ctx, copyOf(object)))).To(Succeed())
	}
}

func fetch[T client.Object](object T) (T, error) {
	current := reflect.New(reflect.TypeOf(object).Elem()).Interface().(T)
	current.GetObjectKind().SetGroupVersionKind(object.GetObjectKind().GroupVersionKind())
	return current, management.Get(ctx, client.ObjectKeyFromObject(object), current)
}

// live returns an object as the management cluster has it now.
func live[T client.Object](object T) T {
	GinkgoHelper()
	current, err := fetch(object)
	Expect(err).NotTo(HaveOccurred())
	return current
}

// awaitObject waits until an object satisfies all matchers, such as HaveField("Status.Version", v).
func awaitObject[T client.Object](object T, matchers ...types.GomegaMatcher) T {
	GinkgoHelper()
	var current T
	Eventually(func() (_ T, err error) {
		current, err = fetch(object)
		return current, err
	}).Should(And(matchers...), nameOf(object))
	return current
}

func awaitGone(objects ...client.Object) {
	GinkgoHelper()
	for _, object := range objects {
		Eventually(func() error {
			_, err := fetch(object)
			return err
		}).Should(MatchError(apierrors.IsNotFound, "NotFound"), "%s should go", nameOf(object))
	}
}

// awaitCondition waits until a condition speaks of the object's latest generation and matches. An
// edit to another object, such as a MachinePool, leaves that generation alone: wait for Azure first.
func awaitCondition(object reporter, conditionType string, matcher types.GomegaMatcher) {
	GinkgoHelper()
	Eventually(func() (metav1.Condition, error) {
		current, err := fetch(object)
		if err != nil {
			return metav1.Condition{}, err
		}
		condition := meta.FindStatusCondition(current.GetConditions(), conditionType)
		if condition == nil || condition.ObservedGeneration != current.GetGeneration() {
			return metav1.Condition{}, fmt.Errorf("there is none for generation %d", current.GetGeneration())
		}
		return *condition, nil
	}).Should(matcher, "condition %s of %s", conditionType, nameOf(object))
}

func awaitReady(object reporter) {
	GinkgoHelper()
	awaitCondition(object, infrav1.ReadyCondition, beTrue())
}

// awaitNotReady waits until Ready is False for a reason, with a message that has all the phrases.
func awaitNotReady(object reporter, reason string, phrases ...string) {
	GinkgoHelper()
	awaitCondition(object, infrav1.ReadyCondition, And(HaveField("Status", metav1.ConditionFalse), explain(reason, phrases...)))
}

// beTrue matches a condition.
func beTrue() types.GomegaMatcher { return HaveField("Status", metav1.ConditionTrue) }

// beFalse matches a condition.
func beFalse() types.GomegaMatcher { return HaveField("Status", metav1.ConditionFalse) }

// explain matches a condition or an Event by its reason and by phrases of its message.
func explain(reason string, phrases ...string) types.GomegaMatcher {
	return And(HaveField("Reason", reason), HaveField("Message", containAll(phrases...)))
}

// beRefused matches an error from admission that has all the phrases.
func beRefused(phrases ...string) types.GomegaMatcher {
	return And(MatchError(apierrors.IsInvalid, "Invalid"), MatchError(containAll(phrases...)))
}

func containAll(phrases ...string) types.GomegaMatcher {
	var matchers []types.GomegaMatcher
	for _, phrase := range phrases {
		matchers = append(matchers, ContainSubstring(phrase))
	}
	return And(matchers...)
}

type event struct{ Type, Reason, Message string }

// eventsOf returns the Events about an object, which may have gone.
func eventsOf(object client.Object) []event {
	GinkgoHelper()
	var list corev1.EventList
	Expect(management.List(ctx, &list, client.InNamespace(object.GetNamespace()),
		client.MatchingFields{"involvedObject.kind": kindOf(object), "involvedObject.name": object.GetName()})).To(Succeed())
	var events []event
	for _, item := range list.Items {
		events = append(events, event{item.Type, item.Reason, item.Message})
	}
	return events
}

func awaitEvent(object client.Object, reason string, phrases ...string) {
	GinkgoHelper()
	Eventually(eventsOf).WithArguments(object).Should(ContainElement(explain(reason, phrases...)), "Events of %s", nameOf(object))
}

// awaitWarning is awaitEvent for an Event of type Warning.
func awaitWarning(object client.Object, reason string) {
	GinkgoHelper()
	Eventually(eventsOf).WithArguments(object).Should(
		ContainElement(And(HaveField("Type", corev1.EventTypeWarning), explain(reason))), "Events of %s", nameOf(object))
}

// asoObjectsIn lists a namespace's ASO objects. It is for the few specs whose subject they are.
func asoObjectsIn(namespace string) []*unstructured.Unstructured {
	GinkgoHelper()
	var objects []*unstructured.Unstructured
	for _, group := range aso.Groups() {
		for _, kind := range aso.Kinds[group] {
			mappings, err := management.RESTMapper().RESTMappings(schema.GroupKind{Group: group + ".azure.com", Kind: kind})
			if meta.IsNoMatchError(err) && migrationRun() {
				continue // CAPZ's ASO has fewer kinds.
			}
			Expect(err).NotTo(HaveOccurred())
			list := &unstructured.UnstructuredList{}
			list.SetGroupVersionKind(mappings[0].GroupVersionKind)
			Expect(management.List(ctx, list, client.InNamespace(namespace))).To(Succeed())
			for item := range slices.Values(list.Items) {
				objects = append(objects, &item)
			}
		}
	}
	return objects
}

// namesLeftIn names the ASO objects and Secrets of a namespace.
func namesLeftIn(namespace string) []string {
	GinkgoHelper()
	var names []string
	for _, object := range asoObjectsIn(namespace) {
		names = append(names, nameOf(object))
	}
	var secrets corev1.SecretList
	Expect(management.List(ctx, &secrets, client.InNamespace(namespace))).To(Succeed())
	for _, secret := range secrets.Items {
		names = append(names, nameOf(&secret))
	}
	return names
}
