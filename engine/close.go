package engine

import (
	"errors"
	"slices"
	"time"

	"actorjvm/safepoint/pauselog"
)

// patience is how long Run and Close wait for a thread that is in a call which they cannot end.
const patience = time.Second

func (v *VM) closeLog() error {
	var usage pauselog.Usage
	if v.machine != nil {
		usage = v.machine.Coordinator.Usage(v.machine.Heap.Usage())
	}
	return v.log.Close(usage)
}

// Close frees the VM's memory, mappings, descriptors and goroutines, and reports any failure to write the logs.
// It fails if Run has not returned.
//
// If a thread is stuck, as in C code or in a Write of Options.Stdout, the VM is freed when that call returns.
// After a crash it is never freed, since its threads cannot be stopped.
func (v *VM) Close() (err error) {
	if !v.running.TryLock() {
		return errors.New("the VM is running: cancel Run's context, and close it when Run has returned")
	}
	defer v.running.Unlock()
	v.started.Store(true)
	if v.log != nil {
		err = v.closeLog()
	}
	if v.closed || v.unstoppable {
		return err
	}
	if v.closed = true; v.machine == nil {
		return errors.Join(err, v.release())
	}
	err = errors.Join(err, v.system.EndWaits())
	// Until then a thread may be using a buffer or a descriptor, whose address or number must not become another's.
	gone := v.machine.Unwind()
	select {
	case <-gone:
		return errors.Join(err, v.release())
	case <-time.After(patience):
		go func() {
			<-gone
			_ = v.release() // there is nobody left to tell
		}()
		return err
	}
}

func (v *VM) release() (err error) {
	for _, resource := range slices.Backward(v.resources) {
		err = errors.Join(err, resource.Close())
	}
	return err
}
