// Package startup lets a VM start from a file that holds the booted class library.
//
// A VM of its own makes the file, and never runs the user's program. Whatever the library learns of its
// surroundings while it boots is in one of three places: in the Key, which names the file; among the
// bindings, which are blanked before saving and filled in after restoring; or out of the making VM's reach.
// See docs/startup.md.
package startup
