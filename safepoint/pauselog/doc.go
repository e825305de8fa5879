// Package pauselog writes the VM's pauses to its logs: HotSpot's -Xlog text and a JSON-lines format.
//
// Recording a pause only queues it. A background goroutine formats it and writes it through zap, so a slow disk
// never lengthens a pause. Each line carries the time at which its event happened.
package pauselog
