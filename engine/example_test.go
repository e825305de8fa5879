package engine_test

import (
	"context"
	"fmt"
	"log"
	"strings"
	"time"

	"actorjvm/engine"
	"actorjvm/engine/source"
	"actorjvm/safepoint/pauselog"
)

// This runs a program with streams of its own and a time limit, and is told of its pauses.
func Example() {
	ctx, cancel := context.WithTimeout(context.Background(), 5*time.Minute)
	defer cancel()

	var output strings.Builder
	var causes []string
	options := engine.Options{
		MaxHeap: 64 << 20,
		Stdin:   strings.NewReader("Ada\n"),
		Stdout:  &output,
		OnPause: func(pause pauselog.Pause) {
			for _, collection := range pause.Collections {
				causes = append(causes, collection.Cause)
			}
		},
	}

	// With compiled classes, set options.ClassPath and name the main class instead.
	cache, err := source.OpenCache()
	if err != nil {
		log.Fatal(err)
	}
	mainClass, options, err := source.Program{File: "testdata/Greeter.java", Cache: cache}.Compile(ctx, options)
	if err != nil {
		log.Fatal(err)
	}

	machine, err := engine.New(options)
	if err != nil {
		log.Fatal(err)
	}
	status, err := machine.Run(ctx, engine.Program{MainClass: mainClass, Args: []string{"Hello"}})
	if err != nil {
		log.Print(err)
	}
	if err := machine.Close(); err != nil {
		log.Print(err)
	}

	fmt.Printf("printed %q\ncollected for %v\nexited with %d\n", output.String(), causes, status)
	// Output:
	// printed "Hello, Ada!\n"
	// collected for [System.gc()]
	// exited with 3
}
