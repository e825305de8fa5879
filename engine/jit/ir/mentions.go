package ir

import (
	"actorjvm/classloader"
	"actorjvm/heap"
)

// MentionedClasses lists the class ids that the code may compare with. It goes by the look of each
// constant, so that no pass has to declare them. One too many only delays the reuse of that id.
func (f *Func) MentionedClasses() (ids []heap.ClassID) {
	for constant := range f.constants {
		if id := classloader.Question(constant.bits).Class(); constant.Type == Int && id < heap.MaxClasses {
			ids = append(ids, id)
		}
	}
	return ids
}
