package engine

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"time"

	"actorjvm/engine/lang"
	"actorjvm/engine/startup"
	"actorjvm/engine/vm"
)

// Snapshots says whether a VM starts from a snapshot of the booted library. See docs/startup.md.
type Snapshots struct {
	// Directory is the cache, which is made if need be. By default it is the command's, in the user's cache directory.
	Directory string
	// Off makes the library boot afresh.
	Off bool
	// Required makes Run fail, and say why, rather than boot afresh.
	Required bool
}

// prepareBoot gives what the main thread does first.
func (v *VM) prepareBoot(p Program) (boot func(*vm.Thread) error, restored bool, err error) {
	if boot, err = v.restore(p); err == nil {
		return boot, true, nil
	} else if v.options.Snapshots.Required {
		return nil, false, errors.Join(errors.New("cannot start from a snapshot"), err)
	}
	return v.lang.Boot, false, nil
}

// suitsSnapshots reports whether the options, properties aside, leave booting as it usually is.
func (o *Options) suitsSnapshots() bool {
	reachesLibrary := func(option string) bool { return option != "-ea" && option != "-da" && option != "-dsa" }
	return (o.Memory.Kind == HostMemory || o.Memory.world != nil) && len(o.BootClassPath) == 0 && !o.VerboseClass && !slices.Contains(o.Arguments, "--enable-preview") &&
		!slices.ContainsFunc(o.Assertions, reachesLibrary)
}

// restore leaves the VM as it was if it fails.
func (v *VM) restore(p Program) (boot func(*vm.Thread) error, err error) {
	o := &v.options
	if o.Snapshots.Off || o.Snapshots.Directory == "" {
		return nil, errors.New("there is no cache directory")
	}
	platform, err := lang.Platform()
	if err != nil {
		return nil, err
	}
	properties, possible := startup.Sort(v.ownProperties(p), v.usersProperties(p), platform)
	if !possible || !o.suitsSnapshots() {
		return nil, errors.New("an option or a property changes how the library boots")
	}
	key, err := properties.Key(v.jdk.imagePath(), o.Cores, platform)
	if err != nil {
		return nil, err
	}
	failure := errors.New("an earlier attempt to make one has failed")
	var patience time.Duration
	if o.Snapshots.Required {
		patience = time.Minute
	}
	file, err := startup.Cache(o.Snapshots.Directory).Get(key, patience, func() (tables []byte) {
		const makingHeap = 512 << 20 // so that it never collects
		tables, failure = makeSnapshot(Options{
			JavaHome: v.jdk.Home, Cores: o.Cores, MaxHeap: makingHeap, YoungSize: makingHeap / 2,
		}, append(startup.StandIns("/"), properties.Keyed...))
		return tables
	})
	if err != nil {
		return nil, err
	}
	v.resources = slices.Insert(v.resources, 0, io.Closer(file))
	tables := file.Tables()
	if tables == nil {
		return nil, failure
	} else if !v.machine.Restore(tables) {
		return nil, errors.New("the young generation is too small")
	}
	file.Shed()
	return func(t *vm.Thread) error {
		return startup.Run{Library: v.lang, Properties: properties, Repeatable: o.Memory.world != nil}.Resume(t, tables)
	}, nil
}

// makeSnapshot boots a VM of its own, which has only the given properties.
func makeSnapshot(o Options, properties []string) (tables []byte, err error) {
	var output strings.Builder
	o.Mode, o.Stdin, o.Stdout, o.Stderr = Interpreted, strings.NewReader(""), &output, &output
	v, err := New(o)
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, v.Close()) }()
	v.maker = new(startup.Maker)
	v.openLibraryWith(properties)
	if err := v.machine.Spawn(false, func(t *vm.Thread) (err error) {
		tables, err = v.maker.Make(t, v.lang)
		v.end(t, outcome{err: err})
		return nil
	}); err != nil {
		return nil, err
	}
	if err = v.await(context.Background()).err; err == nil && output.Len() > 0 {
		return nil, fmt.Errorf("a restored run would not show what booting prints: %q", output.String())
	}
	return tables, err
}
