package engine

import (
	"slices"
	"strings"

	"actorjvm/engine/vm"
)

// natives lists the natives of a class of the JDK, under the names that its release gives them.
func (v *VM) natives(class string) []vm.Native {
	list := v.declaredNatives(class)
	for _, move := range v.jdk.release.Moved(class) {
		for _, native := range v.declaredNatives(move.From) {
			if slices.Contains(move.Names, native.Name) {
				native.Name += move.Suffix
				list = append(list, native)
			}
		}
	}
	for i, native := range list {
		if takesAddress(class, native.Name) {
			list[i] = native.SurvivingTruncation()
		}
	}
	if v.maker != nil {
		return v.maker.Natives(class, list)
	}
	return list
}

func (v *VM) declaredNatives(class string) []vm.Native {
	return slices.Concat(v.lang.Natives(class), v.system.Natives(class), v.beans.Natives(class))
}

// takesAddress reports whether a native may itself touch memory that the program has mapped. The kernel does that for the others.
func takesAddress(class, name string) bool {
	begins := func(verb string) bool { return strings.HasPrefix(name, verb) }
	return strings.HasPrefix(class, "java/util/zip/") ||
		class == "jdk/internal/misc/Unsafe" && slices.ContainsFunc([]string{"get", "put", "set", "copy", "compareAnd"}, begins)
}
