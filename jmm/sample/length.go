package sample

import (
	"math/rand/v2"

	"actorjvm/jmm/model"
)

// Length is about how long a program's executions are. What is rare in one is spread over that.
type Length struct {
	// Choices counts the choices between threads. Actions is zero for older replay tokens.
	Choices, Actions int
	// guessed says that it is from an execution that ran into its tail.
	guessed bool
}

// Measured is the length as the execution that has just ended corrects it.
func (s *Sampler) Measured() Length {
	l := s.Next.Length
	whole := !s.Next.Unmeasured && (s.Ending == Finished || s.Ending == Stopped && s.threads[s.last].request.Value == 0)
	switch {
	case s.InTail() && whole:
		// The head may have been all spinning. The share of new states in the tail shows how much of it was work.
		news, all := len(s.watch.steered.seen), s.Actions-s.schedule.tail
		if actions := s.Actions * min(news, all) / all; actions > l.Actions {
			return Length{Choices: s.Choices * actions / s.Actions, Actions: actions, guessed: true}
		}
	case s.InTail():
	case s.Next.Unmeasured:
		l.Choices = max(l.Choices, s.Choices)
	case !l.guessed:
		l.Choices, l.Actions = max(l.Choices, s.Choices), max(l.Actions, s.Actions)
	case whole:
		return Length{Choices: s.Choices, Actions: s.Actions}
	}
	return l
}

// head is how many actions an execution has before its fair tail. One that spins for all of them must still have room to end.
func (l Length) head() int {
	const shortest, longestByChoices = 1000, 10000
	wanted := max(min(shortest+4*l.Choices, longestByChoices), 2*l.Actions)
	return max(shortest, min(wanted, model.MaxEvents-3*l.Actions/2))
}

// onset draws the action from which an execution takes its few chances of some kind, which would otherwise all be near its start.
func (l Length) onset(random *rand.Rand) int {
	const oneAtOnceIn = 4
	if l.Actions == 0 || random.IntN(oneAtOnceIn) == 0 {
		return 0
	}
	return random.IntN(l.Actions)
}
