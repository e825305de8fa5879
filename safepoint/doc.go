// Package safepoint owns the coordinator actor, the handshake by which it stops the world,
// and the events that describe each pause.
package safepoint
