package lang

import (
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

// stackContext lists the protection domains down to the newest caller of doPrivileged. The context
// that such a call was given is left out, so the VM allows no security manager.
func stackContext(t *vm.Thread) (heap.Ref, error) {
	const controller = "java/security/AccessController"
	var domains []vm.Handle
	privileged := false
	for f := range t.Frames() {
		class := f.Method.Class
		if class.Name == controller || reflection.IsPlumbing(f) {
			privileged = privileged || class.Name == controller && f.Method.Name == "executePrivileged"
			continue
		}
		domain := vm.Get[heap.Ref](t, class.Mirror, t.VM.Known.ClassDomain)
		if domain != heap.Null && !slices.ContainsFunc(domains, func(h vm.Handle) bool { return h.Get() == domain }) {
			domains = append(domains, t.Keep(domain))
		}
		if privileged {
			break
		}
	}
	array := build.Null
	if len(domains) > 0 {
		array = build.Array("java/security/ProtectionDomain", domains, build.Kept)
	} else if privileged {
		return heap.Null, nil
	}
	return build.Object("java/security/AccessControlContext",
		build.Made("context", array), build.Value("isPrivileged", privileged), build.Value("isAuthorized", true))(t)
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
