package check

import (
	"math/rand/v2"
	"reflect"
	"testing"

	"actorjvm/actors"
	"actorjvm/jmm/explore"
	"actorjvm/jmm/model"
)

func TestTokensSurviveTheirText(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for i := range 200 {
		token := Token{sequential: i&1 != 0, ignoreRaces: i&2 != 0, restored: i&4 != 0, shortTurns: i&16 != 0, wholeCalls: i&32 != 0, measured: i&64 != 0, seed: random.Uint64(), digest: random.Uint32()}
		for range 1 + random.IntN(5) {
			if i&8 == 0 {
				token.executions = append(token.executions, draw(random.Uint64()>>random.IntN(64)))
				continue
			}
			name := model.Name{Thread: random.IntN(32), Variable: actors.Variable{Object: 7, Class: 9, Offset: actors.PermitOffset}, Value: random.Uint64()}
			commitments := model.Commitments{{Read: name, Early: true}, {Write: name}}
			token.trail = append(token.trail, explore.Script{Picks: random.Perm(1 + random.IntN(200)), Commitments: commitments}, explore.Script{})
		}
		if got, err := ParseToken(token.String()); err != nil || !reflect.DeepEqual(got, token) {
			t.Fatal(token, got, err)
		}
	}
	for _, bad := range []string{"", "v1.", "v1.!", "v1.AA", "v9.AgH0j9TpBgButw", "v1.AgH0j9TpBgBu"} {
		if _, err := ParseToken(bad); err == nil {
			t.Errorf("%q is accepted", bad)
		}
	}
}

func TestATokenOfTheFirstVersionOpens(t *testing.T) {
	want := Token{ignoreRaces: true, seed: 1, digest: 0x6d3507f4, executions: []draw{0, 110}}
	if got, err := ParseToken("v1.AgH0j9TpBgButw"); err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("%#v, %v", got, err)
	}
}
