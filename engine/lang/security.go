package lang

import (
	"cmp"
	"slices"

	"actorjvm/classloader"
	"actorjvm/engine/lang/build"
	"actorjvm/engine/lang/reflection"
	"actorjvm/engine/vm"
	"actorjvm/heap"
)

func accessControllerNatives() []vm.Native {
	return []vm.Native{
		vm.Nothing("ensureMaterializedForStackWalk"), // the call itself keeps its argument alive
		vm.Func1("getProtectionDomain", reflection.ProtectionDomain),
		vm.Func0("getStackAccessControlContext", stackContext),
		vm.Func0("getInheritedAccessControlContext", func(t *vm.Thread) (heap.Ref, error) {
			return vm.Field[heap.Ref](t, t.Self, "inheritedAccessControlContext"), nil
		}),
	}
}

// stackContext lists the protection domains down to the newest caller of doPrivileged, with the context
// that it gave. Null stands for a privileged stack of system code alone.
func stackContext(t *vm.Thread) (heap.Ref, error) {
	const contextParameter, callerParameter = 1, 2
	var domains []vm.Handle
	privileged, given, depth := false, t.Keep(heap.Null), 0
	for f := range t.Frames() {
		mirror := f.Method.Class.Mirror
		if privileged = f.Method.Name == "executePrivileged" && f.Method.Class.Name == "java/security/AccessController"; privileged {
			given.Set(t.Argument(depth, contextParameter))
			mirror = cmp.Or(t.Argument(depth, callerParameter), mirror)
		}
		domain := vm.Get[heap.Ref](t, mirror, t.VM.Known.ClassDomain)
		if domain != heap.Null && !slices.ContainsFunc(domains, func(h vm.Handle) bool { return h.Get() == domain }) {
			domains = append(domains, t.Keep(domain))
		}
		if depth++; privileged {
			break
		}
	}
	array := build.Null
	if len(domains) > 0 {
		array = build.Array("java/security/ProtectionDomain", domains, build.Kept)
	} else if privileged && given.Get() == heap.Null {
		return heap.Null, nil
	}
	return build.Object("java/security/AccessControlContext",
		build.Made("context", array), build.Made("privilegedContext", build.Kept(given)),
		build.Value("isPrivileged", privileged), build.Value("isAuthorized", true))(t)
}

func classContext(t *vm.Thread, _ heap.Ref) (heap.Ref, error) {
	var classes []*classloader.Class
	for f := range t.Frames() {
		if f.Source != nil && !reflection.IsPlumbing(f) {
			classes = append(classes, f.Method.Class)
		}
	}
	return build.Classes(classes, build.Mirror)(t)
}
