package lang

import (
	"fmt"
	"slices"
	"strings"

	"actorjvm/classloader"
	"actorjvm/engine/lang/build"
	"actorjvm/engine/vm"
	"actorjvm/heap"
)

// Assertions says which classes check theirs. The zero value is none.
type Assertions struct {
	user, system      bool
	classes, packages []directive
}

type directive struct {
	name    string // a binary name
	enabled bool
}

// ParseAssertions reads java's -ea, -da, -esa and -dsa options, or their long forms.
func ParseAssertions(options []string) (a Assertions, _ error) {
	for _, option := range options {
		flag, name, named := strings.Cut(option, ":")
		enabled := strings.HasPrefix(flag, "-e")
		pkg, isPackage := strings.CutSuffix(name, "...")
		switch {
		case slices.Contains([]string{"-esa", "-dsa", "-enablesystemassertions", "-disablesystemassertions"}, option):
			a.system = enabled
		case !slices.Contains([]string{"-ea", "-da", "-enableassertions", "-disableassertions"}, flag):
			return a, fmt.Errorf("%q is not an assertion option", option)
		case !named || name == "":
			a.user = enabled
		case isPackage:
			a.packages = append(a.packages, directive{pkg, enabled})
		default:
			a.classes = append(a.classes, directive{name, enabled})
		}
	}
	return a, nil
}

func lastFor(directives []directive, name string) (enabled, found bool) {
	for _, d := range slices.Backward(directives) {
		if d.name == name {
			return d.enabled, true
		}
	}
	return false, false
}

// enabled lets the most specific directive decide, and of equals the last.
func (a *Assertions) enabled(class string, system bool) bool {
	if enabled, found := lastFor(a.classes, class); found {
		return enabled
	}
	for pkg := class; ; {
		pkg = pkg[:max(0, strings.LastIndexByte(pkg, '.'))]
		if enabled, found := lastFor(a.packages, pkg); found {
			return enabled
		}
		if !strings.Contains(pkg, ".") {
			return system && a.system || !system && a.user
		}
	}
}

func (a *Assertions) desiredStatus(t *vm.Thread, mirror heap.Ref) (bool, error) {
	c := t.VM.Reflected(mirror)
	return c.File != nil && a.enabled(classloader.Dotted(c.Name), c.Loader.IsBoot()), nil
}

func (a *Assertions) directives(t *vm.Thread) (heap.Ref, error) {
	names := func(list []directive) build.Maker {
		return build.Array("java/lang/String", list, func(d directive) build.Maker { return build.String(d.name) })
	}
	switches := func(list []directive) build.Maker {
		enabled := make([]bool, len(list))
		for i, d := range list {
			enabled[i] = d.enabled
		}
		return build.Numbers(enabled)
	}
	return build.Object("java/lang/AssertionStatusDirectives",
		build.Made("classes", names(a.classes)), build.Made("classEnabled", switches(a.classes)),
		build.Made("packages", names(a.packages)), build.Made("packageEnabled", switches(a.packages)),
		build.Value("deflt", a.user))(t)
}
