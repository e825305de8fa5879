package main

import "actorjvm/safepoint/pauselog"

func logOptions() []option {
	return []option{
		row("-Xlog", optional, "WHAT:WHERE:DECORATORS:OPTIONS", "log as HotSpot does, such as -Xlog:gc,safepoint:file=gc.log",
			func(c *commandLine, g given) error { return c.options.Logs.AddXlog(g.whole) }),
		row("--pause-log", separate, "FILE", "write each pause as a line of JSON", text(func(c *commandLine) *string { return &c.options.Logs.JSONFile })),
		row("-verbose:gc", alone, "", "-Xlog:gc", toggle(func(c *commandLine) *bool { return &c.gcLog.on })),
		row("-verbose:class -verbose", alone, "", "print a line for each class that is loaded", toggle(func(c *commandLine) *bool { return &c.options.VerboseClass })),
		row("PrintGC", toggled, "", "-Xlog:gc", toggle(func(c *commandLine) *bool { return &c.gcLog.on })),
		row("PrintGCDetails", toggled, "", "-Xlog:gc*", toggle(func(c *commandLine) *bool { return &c.gcLog.details })),
		row("-Xloggc:", joined, "FILE", "-Xlog:gc:file=FILE", text(func(c *commandLine) *string { return &c.gcLog.file })),
	}
}

// gcLog is the logging options that are older than -Xlog.
type gcLog struct {
	on, details bool
	file        string
}

func (l gcLog) addTo(logs *pauselog.Config) error {
	xlog := "-Xlog:gc"
	if l.details {
		xlog += "*"
	}
	if l.file != "" {
		xlog += `:file="` + l.file + `"`
	} else if !l.on && !l.details {
		return nil
	}
	return logs.AddXlog(xlog)
}
