// Package javaio holds the natives of java.io.
package javaio

import (
	"actorjvm/engine/system/bridge"
	"actorjvm/engine/system/descriptor"
	"actorjvm/engine/vm"
)

// IO is the state of java.io in one VM.
type IO struct {
	Table   *descriptor.Table
	scratch bridge.Scratch
}

// Natives lists the natives of a class.
func (o *IO) Natives(class string) []vm.Native {
	switch class {
	case "java/io/FileDescriptor":
		return o.fileDescriptorNatives()
	case "java/io/FileCleanable":
		return []vm.Native{vm.Proc2("cleanupClose0", o.cleanUp)}
	case "java/io/FileInputStream":
		return o.inputStreamNatives()
	case "java/io/FileOutputStream":
		return o.outputStreamNatives()
	case "java/io/RandomAccessFile":
		return o.randomAccessNatives()
	case "java/io/UnixFileSystem":
		return fileSystemNatives()
	case "java/util/prefs/FileSystemPreferences":
		return o.preferencesNatives()
	case "java/io/Console":
		return o.consoleNatives()
	case "java/io/ObjectStreamClass":
		return []vm.Native{vm.Nothing("initNative"), vm.Func1("hasStaticInitializer", hasStaticInitializer)}
	}
	return nil
}
