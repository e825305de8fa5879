// Package classloader owns the method area: loaders, modules, and the loading, linking,
// resolution and initialisation of classes (JVMS 5).
//
// Nothing is built before it is asked for. There are no vtables: a class learns which method
// a call selects, and which types it belongs to, one question at a time (see Record).
package classloader
