package niofs

import (
	"os"
	"slices"
	"strings"

	"actorjvm/engine/lang/build"
	"actorjvm/engine/system/bridge"
	"actorjvm/engine/vm"
	"actorjvm/heap"
)

// mountTable stands for the C FILE through which the library reads /proc/mounts.
type mountTable struct {
	lines []string
	next  int
}

func (m *mountTable) read() (line string, found bool) {
	if m.next == len(m.lines) {
		return "", false
	}
	m.next++
	return m.lines[m.next-1], true
}

func (fs *FS) mountNatives() []vm.Native {
	return []vm.Native{
		vm.Nothing("init"),
		vm.Func2("setmntent0", fs.openMounts),
		vm.Func4("getmntent0", fs.readMount),
		vm.Proc1("endmntent", func(_ *vm.Thread, name bridge.Address) error {
			fs.mountTables.Remove(name)
			return nil
		}),
	}
}

func (fs *FS) openMounts(t *vm.Thread, path cPath, _ bridge.Address) (bridge.Address, error) {
	data, err := bridge.Outside(t, func() ([]byte, error) { return os.ReadFile(bridge.CString(path)) })
	if err != nil {
		return 0, unixException(t, err)
	}
	return fs.mountTables.Add(&mountTable{lines: slices.Collect(strings.Lines(string(data)))}), nil
}

func (fs *FS) rewind(_ *vm.Thread, name bridge.Address) error {
	fs.mountTables.Get(name).next = 0
	return nil
}

func (fs *FS) lineLength(_ *vm.Thread, name bridge.Address) (int32, error) {
	if line, found := fs.mountTables.Get(name).read(); found {
		return int32(len(line)), nil
	}
	return -1, nil
}

func (fs *FS) readMount(t *vm.Thread, name bridge.Address, entry heap.Ref, _ bridge.Address, _ int32) (int32, error) {
	fields := [...]string{"name", "dir", "fstype", "opts"}
	var columns []string
	for len(columns) < len(fields) || strings.HasPrefix(columns[0], "#") {
		line, found := fs.mountTables.Get(name).read()
		if !found {
			return -1, nil
		}
		columns = strings.Fields(line)
	}
	unescape := strings.NewReplacer(`\040`, " ", `\011`, "\t", `\012`, "\n", `\134`, `\`)
	values := make([]build.Field, len(fields))
	for i, field := range fields {
		values[i] = build.Made(field, build.Bytes([]byte(unescape.Replace(columns[i]))))
	}
	_, err := build.Fill(t, entry, values...)
	return 0, err
}
