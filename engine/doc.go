// Package engine is the embedding API: New makes a VM on an installed JDK's class library, and Run runs
// a program in it. Several VMs may live in one process.
//
// Its sub-packages are the machine itself (vm), the code that it interprets (regcode), the compiler,
// and the native methods (lang and system).
package engine
