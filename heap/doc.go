// Package heap owns references, object layout, the generations, barriers, roots and the collectors.
// It has no actors: the main-memory actor allocates from it and the coordinator collects it.
// docs/collectors.md says how the four collectors are put together from its parts.
//
// One reservation holds everything, so generated code reaches all of it from one base register:
//
//	annex | root table | card table | base: pinned | old | survivor | survivor | eden
//
// Old is reserved larger than the heap may be, so that promotion and compaction never run out of room.
// The limit is enforced afterwards, by the sizing policy.
package heap
