package check

import (
	"math/rand/v2"
	"reflect"
	"testing"
)

func TestTokensSurviveTheirText(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for i := range 200 {
		token := Token{sequential: i&1 != 0, ignoreRaces: i&2 != 0, seed: random.Uint64(), digest: random.Uint32()}
		for range 1 + random.IntN(5) {
			token.executions = append(token.executions, random.Uint64()>>random.IntN(64))
		}
		if got, err := ParseToken(token.String()); err != nil || !reflect.DeepEqual(got, token) {
			t.Fatal(token, got, err)
		}
	}
	for _, bad := range []string{"", "v1.", "v1.!", "v1.AA", "v2.AgH0j9TpBgButw", "v1.AgH0j9TpBgBu"} {
		if _, err := ParseToken(bad); err == nil {
			t.Errorf("%q is accepted", bad)
		}
	}
}
