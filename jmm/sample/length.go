package sample

import (
	"math/rand/v2"

	"actorjvm/jmm/model"
)

// Length is about how long a program's executions are. What is rare in one is spread over that.
type Length struct {
	// Choices counts those of a thread. Actions is zero for older replay tokens.
	Choices, Actions int
	// guessed says that it is from an execution that ran into its tail, and so may have spun for all of its head.
	guessed bool
}

// Measured is the length as the execution that has just ended corrects it.
func (s *Sampler) Measured() Length {
	l := s.Next.Length
	switch {
	case s.Next.Unmeasured && !s.InTail():
		return Length{Choices: max(l.Choices, s.Choices)}
	case s.Next.Unmeasured:
	case !s.InTail() && (!l.guessed || s.Ending == Finished):
		if l.guessed {
			l = Length{}
		}
		return Length{Choices: max(l.Choices, s.Choices), Actions: max(l.Actions, s.Actions)}
	case s.Ending == Finished && s.Actions > l.Actions:
		return Length{s.Choices, s.Actions, true}
	}
	return l
}

// head is how many actions an execution has before its fair tail. One that spins for all of them must still have room to end.
func (l Length) head() int {
	const shortest, longestByChoices = 1000, 10000
	return max(min(shortest+4*l.Choices, longestByChoices), min(2*l.Actions, model.MaxEvents-3*l.Actions/2))
}

// onset draws the action from which an execution takes its few chances of some kind, which would otherwise all be near its start.
func (l Length) onset(random *rand.Rand) int {
	const oneAtOnceIn = 4
	if l.Actions == 0 || random.IntN(oneAtOnceIn) == 0 {
		return 0
	}
	return random.IntN(l.Actions)
}
