// Package jni loads native libraries and is the Java Native Interface that they call, without cgo.
//
// C code expects to stay on one operating-system thread, so a Java thread moves to one of its own
// when it first calls C. A thread is safe while it is in C, except inside a critical region.
// Like HotSpot without -Xcheck:jni, the functions trust the references and ids that they are given.
package jni
