package pauselog

import (
	"reflect"
	"testing"

	"actorjvm/classloader/classfile/classtest"
)

func FuzzXlog(f *testing.F) {
	classtest.Fuzz(f, func(t *testing.T, option string) {
		var c Config
		if err := c.AddXlog("-Xlog" + option); err != nil && !reflect.DeepEqual(c, Config{}) {
			t.Fatalf("%q fails with %v, and leaves %+v", option, err, c)
		}
	}, `:gc*=debug,safepoint+late=off:file="a:b-%p.log":uptime,tags:filecount=3,filesize=10m`, ":all=trace:stderr:none", ":disable")
}
