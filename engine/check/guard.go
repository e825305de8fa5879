package check

import (
	"slices"
	"strings"

	"actorjvm/classloader"
	"actorjvm/engine/vm"
)

// guard is snapshot.World.Natives.
func (c *Checker) guard(m *classloader.Method, native vm.Native) vm.Native {
	class, effect := m.Class.Name, effectOf(m.Class.Name, m.Name)
	if isOwn(m.Class) {
		effect = NativeCode
	} else if isUnsafeAccess(m) {
		return native.PrecededBy(c.initializeReflected)
	}
	native = c.trackClock(m, c.trackSockets(m, c.trackHandles(m, c.trackInput(m, native))))
	exits, opens := class == "java/lang/Shutdown" && m.Name == "halt0", strings.HasPrefix(m.Name, "open") || class == "java/util/zip/Inflater" && m.Name == "init"
	if effect == "" && !exits && !opens {
		return native
	}
	return native.PrecededBy(func(argument func(int) uint64) error {
		switch t := c.running(); {
		case t == nil:
		case exits:
			t.halt(int32(argument(0)))
		case effect != "" && !slices.Contains(c.rules.Allowed, effect) && (effect != Files || !onlyReads(class, m.Name, argument)):
			t.refuse("the program %s (%s.%s), and a check would repeat that thousands of times; --allow=%s lets it",
				effect.deed(), classloader.Dotted(class), m.Name, effect)
		case opens && t.setting().treatment == lasting && t.isIn("jdk/internal/loader/URLClassPath"):
			c.world.Keep() // or the jar would be opened again in each execution
		}
		return nil
	})
}
