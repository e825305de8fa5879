//go:build !amd64

package zip

func sumVectors([]byte) (taken, low, high uint64) { return 0, 0, 0 }
