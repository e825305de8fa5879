package check

import (
	"strings"
	"testing"
)

func TestABadSuppressionNamesItsLine(t *testing.T) {
	var s Suppressions
	if err := s.Add("version 1\nclass a.B # why\nfield nodot\n"); err == nil || !strings.HasPrefix(err.Error(), "3:") {
		t.Error(err)
	}
}
