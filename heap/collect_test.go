package heap

import "testing"

func TestARandomProgramKeepsItsGraph(t *testing.T) {
	for seed := range uint64(3) {
		m := newMutator(t, Config{Max: 8 << 20, Young: 512 << 10, Verify: true}, seed)
		m.run(500_000)
		m.collect(Request{Full: true})
		m.compare()
	}
}
