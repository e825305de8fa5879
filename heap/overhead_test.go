package heap

import (
	"testing"
	"time"
)

func TestTheOverheadLimitNeedsFiveBadCollectionsInARow(t *testing.T) {
	var o overhead
	now := time.Unix(1, 0)
	collect := func(ran time.Duration, free float64) bool {
		began := now.Add(ran)
		now = began.Add(time.Second)
		return o.note(began, now, free)
	}
	for _, relief := range []func() bool{
		func() bool { return collect(time.Second, 0.01) },
		func() bool { return collect(time.Millisecond, 0.03) },
	} {
		for i := range 5 {
			if i == 0 && relief() || i > 0 && collect(time.Millisecond, 0.01) {
				t.Fatalf("collection %d was refused", i)
			}
		}
	}
	if !collect(time.Millisecond, 0.01) || !o.exceeded.Load() || collect(time.Millisecond, 0.01) {
		t.Error("the fifth should be refused, and the sixth not")
	}
}
