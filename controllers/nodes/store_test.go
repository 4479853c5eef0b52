package nodes

import (
	"errors"
	"testing"

	"gotest.tools/v3/assert"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

func nodeIn(pool, name string) *corev1.Node {
	return &corev1.Node{ObjectMeta: metav1.ObjectMeta{Name: name, Labels: map[string]string{PoolLabel: pool}}}
}

func TestNodesAreUnknownUntilListedAndDuringAnOutage(t *testing.T) {
	s := &store{changed: func(string) {}}
	_, err := s.of("web")
	assert.ErrorIs(t, err, ErrConnecting)
	s.setOverdue()
	_, err = s.of("web")
	assert.ErrorContains(t, err, "has not listed its Nodes")

	assert.NilError(t, s.Replace([]any{nodeIn("web", "a"), nodeIn("batch", "b")}, ""))
	nodes, err := s.of("web")
	assert.NilError(t, err)
	assert.Equal(t, len(nodes), 1)

	s.setFailure(errors.New("no route"))
	s.setFailure(errors.New("another wording"))
	_, err = s.of("web")
	assert.ErrorContains(t, err, "no route")
}

func TestAHeartbeatWakesNoPool(t *testing.T) {
	woken := make(chan string, 10)
	s := &store{changed: func(pool string) { woken <- pool }}
	assert.NilError(t, s.Replace([]any{nodeIn("web", "a"), nodeIn("batch", "b")}, ""))
	assert.Equal(t, <-woken, "")

	beat := nodeIn("web", "a")
	beat.ResourceVersion, beat.Status.Images = "2", []corev1.ContainerImage{{Names: []string{"pause"}}}
	assert.NilError(t, s.Update(beat))
	assert.Assert(t, s.unreported == nil)

	assert.NilError(t, s.Delete(nodeIn("batch", "b")))
	assert.Equal(t, <-woken, "batch")
}
