package system

import "actorjvm/engine/system/descriptor"

// Descriptors are those that the program has open.
func (s *System) Descriptors() *descriptor.Table { return s.table }
