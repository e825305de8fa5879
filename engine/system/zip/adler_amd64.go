package zip

import "golang.org/x/sys/cpu"

// sumVectors gives Adler-32's two sums, from zero and not reduced, of as much of the data as it takes.
func sumVectors(data []byte) (taken, low, high uint64) {
	const vector = 32
	if data = data[:len(data)&^(vector-1)]; len(data) == 0 || !cpu.X86.HasAVX2 {
		return 0, 0, 0
	}
	var lanes struct {
		sums, earlier [4]uint64
		weighted      [8]uint32
	}
	sumLanes(&lanes.sums, &lanes.earlier, &lanes.weighted, data)
	for i := range lanes.sums {
		low += lanes.sums[i]
		high += vector*lanes.earlier[i] + uint64(lanes.weighted[2*i]) + uint64(lanes.weighted[2*i+1])
	}
	return uint64(len(data)), low, high
}

// sumLanes adds up the bytes, the sums as they stood before each vector, and the bytes times
// their distance from their vector's end. The last would overflow after 4 MiB.
//
//go:noescape
func sumLanes(sums, earlier *[4]uint64, weighted *[8]uint32, data []byte)
