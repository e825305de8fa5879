package herd

import (
	"context"
	"errors"
	"strings"
	"testing"
	"time"

	"actorjvm/classloader/classfile/classtest"
	"actorjvm/jmm/explore"
)

func FuzzTest(f *testing.F) {
	classtest.Fuzz(f, func(t *testing.T, source string) {
		test, err := Parse("f", source)
		if _, windows := Parse("f", strings.ReplaceAll(source, "\n", "\r\n")); (err == nil) != (windows == nil) {
			t.Fatalf("%v, but with CRLF %v", err, windows)
		}
		if err == nil {
			ctx, cancel := context.WithTimeout(t.Context(), 50*time.Millisecond)
			defer cancel()
			if report, err := test.Run(ctx, explore.Options{}); report == nil && err == nil {
				t.Fatal("neither a report nor an error")
			}
		} else if fault, is := errors.AsType[*SyntaxError](err); !is || fault.Line < 1 || fault.Line > 1+strings.Count(source, "\n") {
			t.Fatal(err)
		}
	}, sources("corpus")...)
}
