package check

import (
	"actorjvm/classloader"
)

// setting is what a thread's stack says of its accesses.
type setting struct {
	treatment treatment
	// accessor is the newest method that is no helper.
	accessor *classloader.Method
}

// outside reports whether the code runs in one step, outside the model.
func (s *setting) outside() bool { return s.treatment >= oneStep }

// setting looks at the frames above the newest that is the program's own. The answer holds until a call or a return.
func (t *thread) setting() *setting {
	s := &t.cached
	if position := t.Java.Position(); position != t.cachedAt {
		t.cachedAt = position
	} else {
		return s
	}
	if *s = (setting{treatment: checked}); t.inVM() {
		s.treatment = lasting
		return s
	}
	for r := range t.Java.Routines() {
		m, found := r.Method, checked
		n := t.checker.library.natureOf(m)
		if !n.own && !m.Class.Hidden {
			found = n.treatment
		}
		if r.Hidden && found != cache {
			found = helper
		}
		if found != helper && s.accessor == nil {
			s.accessor, s.treatment = m, found
		} else if found >= oneStep {
			s.treatment = max(s.treatment, found)
		}
		if n.own && s.accessor != nil || found == lasting {
			break
		}
	}
	return s
}

// isPatient reports whether the thread waits for a test whose time limit, being about real time, does not apply.
func (t *thread) isPatient() bool {
	for r := range t.Java.Routines() {
		if n := t.checker.library.natureOf(r.Method); n.own {
			break
		} else if !r.Method.Class.Hidden && n.treatment == patient {
			return true
		}
	}
	return false
}

// countsThreads reports whether the program has called for a look at a thread group, which the model does not hear of.
func (t *thread) countsThreads() bool {
	_, callee := t.place()
	return callee != nil && (callee.Name == "activeCount" || callee.Name == "enumerate")
}

// isInTrustedCode reports whether the code that waits or asks for the time is the library's, and not ordinary.
func (t *thread) isInTrustedCode() bool {
	for r := range t.Java.Routines() {
		switch m := r.Method; m.Class.Name {
		case "java/lang/System", "java/lang/System$2", "java/lang/System$1", "jdk/internal/misc/VM", "java/util/concurrent/locks/LockSupport", "java/util/concurrent/TimeUnit":
		default:
			if n := t.checker.library.natureOf(m); n.own {
				return false
			} else if n.treatment != helper {
				return n.treatment >= handoff || m.Class == t.checker.machine.Known.Thread
			}
		}
	}
	return true
}
