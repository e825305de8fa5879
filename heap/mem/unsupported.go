//go:build !linux || android || !(amd64 || arm64)

package mem

// The go command reports a missing package before it compiles anything, so this is the build's only message.
import _ "ajvm_runs_only_on_linux/amd64_and_linux/arm64"
