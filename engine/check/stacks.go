package check

import (
	"fmt"
	"slices"
	"strings"

	"actorjvm/actors"
	"actorjvm/classloader"
	"actorjvm/engine/vm"
)

const mostFrames = 48

func (t *thread) appendStack(frames []vm.Frame) []vm.Frame {
	limit := len(frames) + mostFrames
	for f := range t.Java.Frames() {
		if len(frames) == limit {
			break
		} else if !f.Hidden {
			frames = append(frames, f)
		}
	}
	return frames
}

func (t *thread) stack() []vm.Frame { return t.appendStack(nil) }

func isOwnFrame(f vm.Frame) bool { return isOwn(f.Method.Class) }

// placeOf names the method if the class was compiled without its lines.
func placeOf(f vm.Frame) string {
	if file := f.Method.Class.File.SourceFile(); file != "" && f.Line() >= 0 {
		return fmt.Sprintf("%s:%d", file, f.Line())
	}
	return methodName(f.Method)
}

func (c *Checker) placeAt(site actors.Site) string {
	if site == 0 {
		return ""
	}
	return placeOf(c.world.SiteFrame(site))
}

func involve(thread, does string, stack []vm.Frame) Involved {
	who := Involved{Thread: thread, Does: does, Stack: []string{}}
	if i := slices.IndexFunc(stack, isOwnFrame); i >= 0 {
		who.Place = placeOf(stack[i])
		// What only leads into the program, such as Thread.run, says nothing.
		for !isOwnFrame(stack[len(stack)-1]) {
			stack = stack[:len(stack)-1]
		}
	}
	for _, f := range stack {
		who.Stack = append(who.Stack, f.String())
	}
	return who
}

func (t *thread) involved(does string) Involved { return involve(t.name(), does, t.stack()) }

func stackText(stack []vm.Frame) string {
	return "\tat " + strings.Join(involve("", "", stack).Stack, "\n\tat ")
}

func at(place string) string {
	if place == "" {
		return ""
	}
	return " at " + place
}

// place is the program's newest frame, and the method of the library that it has called, if any.
func (t *thread) place() (own vm.Frame, callee *classloader.Method) {
	for f := range t.Java.Frames() {
		switch {
		case f.Hidden:
		case t.checker.library.natureOf(f.Method).own:
			return f, callee
		default:
			callee = f.Method
		}
	}
	return vm.Frame{}, callee
}

// libraryDepth counts the frames above the newest that is the program's own.
func (t *thread) libraryDepth() (depth int) {
	for r := range t.Java.Routines() {
		if isOwn(r.Method.Class) {
			break
		}
		depth++
	}
	return depth
}

// isIn reports whether the thread is in a method of a class whose name has a prefix.
func (t *thread) isIn(prefix string) bool {
	for r := range t.Java.Routines() {
		if strings.HasPrefix(r.Method.Class.Name, prefix) {
			return true
		}
	}
	return false
}
