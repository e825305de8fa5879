// Package test runs whole Java programs on the built launcher and on the embedding API.
//
// Each NAME.java in testdata/programs that has a NAME.out is a case, and NAME.out is what HotSpot prints for it.
// Comment lines at the top of a case are directives: "// vm:" gives VM options, "// args:" arguments,
// "// stdin:" one line of input, "// exit:" the expected status and "// stderr:" text that stderr must contain.
//
// The flag -long adds the larger matrices.
package test
