package check

import (
	"errors"

	"actorjvm/engine/snapshot"
	"actorjvm/jmm/explore"
)

// ErrChanged says that a token no longer leads to its finding.
var ErrChanged = errors.New("the replay went another way: the program, its arguments, the suppressions or the JDK have changed, " +

	"or the program depends on something outside it")

// newToken has what a replay must share with this checker, and names no execution yet.
func (c *Checker) newToken() Token {
	return Token{sequential: c.rules.Sequential, ignoreRaces: c.rules.IgnoreRaces, restored: c.world.Restored}
}

// Replay repeats the execution that a token names, under the token's own choice of memory and races.
func (c *Checker) Replay(token Token) (*Finding, error) {
	c.rules.Sequential, c.rules.IgnoreRaces = token.sequential, token.ignoreRaces
	replay := c.redraw
	if token.trail != nil {
		replay = c.follow
	}
	finding, err := replay(token)
	if err != nil {
		return nil, err
	} else if finding == nil || finding.digest != token.digest {
		return nil, ErrChanged
	}
	finding.Replay = token.String()
	return finding, nil
}

func (c *Checker) redraw(token Token) (*Finding, error) {
	s, o, err := search{c, token}, outcome{}, c.openForSampling()
	for i := 0; err == nil && i < len(token.executions); i++ {
		o, err = s.executeOnce(token.executions[i])
	}
	return o.finding, err
}

func (c *Checker) follow(token Token) (*Finding, error) {
	e := c.explored()
	if !token.wholeCalls {
		e.locks = snapshot.ShortSteps
	}
	err := explore.Replay(e, token.trail, c.exploring(explore.Options{}))
	return e.finding, err
}
