package vm

import "actorjvm/actors"

// Unwind kills the threads of a VM that has halted. The channel is closed when the last has gone,
// which for one in a call outside is after that has returned.
func (vm *VM) Unwind() <-chan struct{} {
	vm.roster.killAll()
	if dispatcher, is := vm.config.Dispatcher.(*actors.Deterministic); is {
		dispatcher.Settle()
	}
	gone := make(chan struct{})
	go func() {
		vm.services.Alive.Wait()
		close(gone)
	}()
	return gone
}
