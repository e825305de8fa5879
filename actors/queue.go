package actors

// Queue is a first-in, first-out ring that stops allocating once it is large enough.
type Queue[T any] struct {
	items      []T // a power of two long
	head, size int
}

// Len counts the items.
func (q *Queue[T]) Len() int { return q.size }

// Push adds an item at the back.
func (q *Queue[T]) Push(item T) {
	q.makeRoom()
	q.items[(q.head+q.size)&(len(q.items)-1)] = item
	q.size++
}

// PushFront adds an item at the front.
func (q *Queue[T]) PushFront(item T) {
	q.makeRoom()
	q.head, q.size = (q.head-1)&(len(q.items)-1), q.size+1
	q.items[q.head] = item
}

func (q *Queue[T]) makeRoom() {
	if q.size == len(q.items) {
		grown := make([]T, max(2, 2*q.size))
		copy(grown[copy(grown, q.items[q.head:]):], q.items[:q.head])
		q.items, q.head = grown, 0
	}
}

// Pop takes the front item of a queue that is not empty.
func (q *Queue[T]) Pop() (item T) {
	item, q.items[q.head] = q.items[q.head], item
	q.head, q.size = (q.head+1)&(len(q.items)-1), q.size-1
	return item
}
