package main

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"actorjvm/engine"
)

type commandLine struct {
	options engine.Options
	program engine.Program
}

func parse(args []string) (c commandLine, err error) {
	o := &c.options
	o.ClassPath = "."
	for i := 0; i < len(args) && err == nil; i++ {
		switch arg := args[i]; {
		case arg == "-cp" && i+1 < len(args):
			i++
			o.ClassPath = args[i]
		case strings.HasPrefix(arg, "-D"):
			o.Properties = append(o.Properties, arg[2:])
		case arg == "-ea":
			o.Assertions = append(o.Assertions, arg)
		case strings.HasPrefix(arg, "-Xmx"):
			o.MaxHeap, err = size(arg[4:])
		case strings.HasPrefix(arg, "-Xms"):
			o.InitialHeap, err = size(arg[4:])
		case strings.HasPrefix(arg, "-Xss"):
			o.StackSize, err = size(arg[4:])
		case arg == "-Xint":
			o.Mode = engine.Interpreted
		case arg == "-XX:+ScavengeALot":
			o.Debug.CollectEvery = max(o.Debug.CollectEvery, 1)
		case strings.HasPrefix(arg, "-XX:ScavengeALotInterval="):
			o.Debug.CollectEvery, err = strconv.Atoi(arg[25:])
		case arg == "-XX:+VerifyAfterGC":
			o.Debug.VerifyAfterGC = true
		case strings.HasPrefix(arg, "-"):
			err = fmt.Errorf("unrecognized option %s", arg)
		default:
			c.program = engine.Program{MainClass: arg, Args: args[i+1:]}
			return c, nil
		}
	}
	if err == nil {
		err = errors.New("no main class")
	}
	return c, err
}

func size(text string) (int, error) {
	digits := strings.TrimRight(strings.ToLower(text), "kmg")
	n, err := strconv.Atoi(digits)
	if unit := strings.ToLower(text[len(digits):]); unit != "" {
		n <<= 10 * (strings.Index("kmg", unit) + 1)
	}
	return n, err
}
