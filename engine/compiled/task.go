package compiled

import "actorjvm/engine/regcode"

// Tier is a list of the compiler's passes.
type Tier uint8

// The tiers.
const (
	Quick Tier = iota
	Optimized
)

func (t Tier) String() string { return [...]string{"quick", "optimised"}[t] }

// The interpreter and quick code tell the VM of each so many turns of a loop, and quick code of each so many calls.
const (
	LoopBatch = 1024
	CallBatch = 128
)

// Task is a request for code.
type Task struct {
	Body *regcode.Body
	Loop int // as in Code
	Tier Tier
	// Retired is how often earlier code for the body has been given up.
	Retired int
	// Calls, if set, asks for code that keeps a profile and counts its calls there.
	Calls *uint32
}
