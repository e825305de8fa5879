// Package opt holds the compiler's passes over the graph. Each takes an analysed function and leaves one.
package opt
