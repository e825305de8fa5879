package main

import (
	"cmp"
	"math"
	"path/filepath"
)

// javaCommand is ajvm without a subcommand.
func javaCommand() command {
	return command{
		usage: `Usage: ajvm [OPTION...] CLASS [ARGUMENT...]
       ajvm [OPTION...] -jar FILE [ARGUMENT...]
       ajvm [OPTION...] -m MODULE[/CLASS] [ARGUMENT...]
       ajvm [OPTION...] FILE.java [ARGUMENT...]
       ajvm COMMAND [ARGUMENT...]

Runs a Java program on the class library of an installed JDK, taking the options that java takes.
@FILE stands for the arguments in a file. Options are also read from JAVA_TOOL_OPTIONS and JDK_JAVA_OPTIONS.
A SIZE is in bytes, or ends with k, m, g or t. -XX:-NAME turns off what -XX:+NAME turns on.`,
		sections: sections(),
		examples: []example{
			{"ajvm Main.java", "compile and run a source file"},
			{"ajvm -Xmx1g -cp 'classes:lib/*' my.pkg.Main argument", "run a class"},
			{"ajvm -Xlog:gc,safepoint:file=gc.log -jar app.jar", "run a jar, and log its pauses for ajvm pauses"},
		},
		statuses: "The status is the program's, or 1 if it cannot be started.",
	}
}

func sections() []section {
	return []section{
		{"The program", programOptions()},
		{"Modules", moduleOptions()},
		{"Memory and execution", executionOptions()},
		{"The compiler", compilerOptions()},
		{"Garbage collection", collectorOptions()},
		{"The memory model", modelOptions()},
		{"Pause logs", logOptions()},
		{"Finding faults in ajvm", debugOptions()},
		{"Information", informationOptions()},
	}
}

// allOptions is searched in order.
func allOptions() []option { return append(javaCommand().ownOptions(), foreignOptions()...) }

func naming(o option) option {
	o.namesProgram = true
	return o
}

func launcherOnly(options ...option) []option {
	for i := range options {
		options[i].launcherOnly = true
	}
	return options
}

func row(names string, f form, operand, help string, apply action) option {
	return option{names: names, form: f, operand: operand, help: help, apply: apply}
}

func programOptions() []option {
	return append(launcherOnly(
		row("-cp -classpath --class-path", separate, "PATH", "directories and jars, separated by ':'; DIR/* is the jars in DIR",
			set(func(c *commandLine, path string) { c.options.ClassPath = cmp.Or(path, ".") })),
		naming(row("-jar", separate, "FILE", "run the main class that a jar's manifest names",
			text(func(c *commandLine) *string { return &c.program.Jar }))),
		naming(row("-m --module", separate, "MODULE[/CLASS]", "run a module's main class",
			text(func(c *commandLine) *string { return &c.program.Module }))),
		row("--source", separate, "RELEASE", "treat the program as a source file of this release, whatever its name",
			text(func(c *commandLine) *string { return &c.source.Release })),
		row("--disable-@files", alone, "", "take later arguments that start with @ as they are",
			toggle(func(c *commandLine) *bool { return &c.noArgumentFiles })),
		row("--java-home", separate, "DIR", "the JDK whose class library to use",
			text(func(c *commandLine) *string { return &c.options.JavaHome })),
	),
		row("-D", joined, "NAME=VALUE", "set a system property", set((*commandLine).define)),
		row("-ea -enableassertions", optional, "CLASS|PACKAGE...", "enable assertions", assertion("-ea")),
		row("-da -disableassertions", optional, "CLASS|PACKAGE...", "disable assertions", assertion("-da")),
		row("-esa -enablesystemassertions", alone, "", "enable assertions in the JDK's classes", assertion("-esa")),
		row("-dsa -disablesystemassertions", alone, "", "disable assertions in the JDK's classes", assertion("-dsa")),
		row("-Xbootclasspath/a:", joined, "PATH", "append to the boot loader's path", set(func(c *commandLine, path string) {
			c.options.BootClassPath = append(c.options.BootClassPath, filepath.SplitList(path)...)
		})),
		// The engine finds it among the VM's arguments, as the library does.
		row("--enable-preview", alone, "", "load classes that use the JDK's preview features", accept),
	)
}

func moduleOptions() []option {
	return []option{
		row("--add-opens", separate, "MODULE/PACKAGE=TARGETS", "open a package to reflection", numberedProperty("jdk.module.addopens")),
		row("--add-exports", separate, "MODULE/PACKAGE=TARGETS", "export a package", numberedProperty("jdk.module.addexports")),
		row("--add-reads", separate, "MODULE=TARGETS", "let a module read others", numberedProperty("jdk.module.addreads")),
		row("--add-modules", separate, "MODULES", "resolve these modules too", numberedProperty("jdk.module.addmods")),
		row("--limit-modules", separate, "MODULES", "observe only these modules", property("jdk.module.limitmods")),
		row("--module-path -p", separate, "PATH", "where to find modules", func(c *commandLine, g given) error {
			c.options.Arguments[len(c.options.Arguments)-1] = "--module-path=" + g.value // -p=PATH is no option
			return property("jdk.module.path")(c, g)
		}),
		row("--upgrade-module-path", separate, "PATH", "modules that replace the JDK's upgradeable ones", property("jdk.module.upgrade.path")),
		row("--patch-module", separate, "MODULE=PATH", "add or replace classes in a module that is not the JDK's", patchModule),
		row("--illegal-native-access", separate, "allow|warn|deny", "what to do about restricted methods (JDK 25)", property("jdk.module.illegal.native.access")),
		row("--sun-misc-unsafe-memory-access", separate, "allow|warn|debug|deny", "what to do about Unsafe's accesses (JDK 25)", property("sun.misc.unsafe.memory.access")),
		row("--enable-native-access", separate, "MODULES", "allow restricted methods", numberedProperty("jdk.module.enable.native.access")),
	}
}

func executionOptions() []option {
	const mostCores = 1024
	return []option{
		row("-Xmx -XX:MaxHeapSize=", joined, "SIZE", "the largest heap",
			size("maximum heap size", 1, func(c *commandLine) *int { return &c.options.MaxHeap })),
		row("-Xms -XX:InitialHeapSize=", joined, "SIZE", "the initial heap",
			size("initial heap size", 0, func(c *commandLine) *int { return &c.options.InitialHeap })),
		row("-Xmn", joined, "SIZE", "the young generation",
			size("young generation size", 1, func(c *commandLine) *int { return &c.options.YoungSize })),
		row("-Xss", joined, "SIZE", "each thread's stack", stackSize),
		row("-XX:ThreadStackSize=", joined, "KB", "", func(c *commandLine, g given) error { return stackSize(c, given{g.whole, g.value + "k"}) }),
		row("-XX:AutoBoxCacheMax=", joined, "N", "", property("java.lang.Integer.IntegerCache.high")),
		row("-Xshare:auto -Xshare:off -Xshare:on", alone, "", "start from a cached snapshot if possible (the default), never, or else fail", share),
		row("-XX:MaxDirectMemorySize=", joined, "SIZE", "the most memory in direct buffers", directMemory),
		row("HeapDumpOnOutOfMemoryError", toggled, "", "write an HPROF file at the first OutOfMemoryError",
			toggle(func(c *commandLine) *bool { return &c.options.HeapDump.OnOutOfMemory })),
		row("-XX:HeapDumpPath=", joined, "PATH", "that file, or its directory", set(func(c *commandLine, path string) { c.options.HeapDump.Path = path })),
		row("-XX:MaxThreads=", joined, "N", "how many threads may be alive (one for each 32 KiB of memory)", count(math.MaxInt32, func(c *commandLine) *int { return &c.options.MaxThreads })),
		row("-XX:ActiveProcessorCount=", joined, "N", "how many Java threads run at once",
			count(mostCores, func(c *commandLine) *int { return &c.options.Cores })),
	}
}

func debugOptions() []option {
	return []option{
		row("ScavengeALot", toggled, "", "collect before every Nth allocation", toggle(func(c *commandLine) *bool { return &c.scavenge.on })),
		row("-XX:ScavengeALotInterval=", joined, "N", "that N (1)", count(math.MaxInt32, func(c *commandLine) *int { return &c.scavenge.interval })),
		row("VerifyAfterGC", toggled, "", "check the heap after each collection", toggle(func(c *commandLine) *bool { return &c.options.Debug.VerifyAfterGC })),
		row("DeoptimizeALot", toggled, "", "deoptimise a thread each Nth time that it leaves compiled code", toggle(func(c *commandLine) *bool { return &c.deoptimize.on })),
		row("-XX:DeoptimizeALotInterval=", joined, "N", "that N (100)", count(math.MaxInt32, func(c *commandLine) *int { return &c.deoptimize.interval })),
		row("-XX:CPUProfile=", joined, "FILE", "write a profile of the VM for go tool pprof", cpuProfile.option(func(c *commandLine) *string { return &c.cpuProfile })),
	}
}

func informationOptions() []option {
	andExit := []option{
		row("-version --version", alone, "", "print the versions, and exit", version(true)),
		row("-fullversion --full-version", alone, "", "print the JDK's version and build, and exit", fullVersion),
		row("-Xinternalversion", alone, "", "print ajvm's build and the JDK's on one line, and exit",
			toggle(func(c *commandLine) *bool { return &c.internalVersion })),
		row("--dry-run", alone, "", "load the main class, and exit", toggle(func(c *commandLine) *bool { return &c.program.DryRun })),
		row("--list-modules", alone, "", "list the observable modules, and exit", toggle(func(c *commandLine) *bool { return &c.program.ListModules })),
		row("-d --describe-module", separate, "MODULE", "describe a module, and exit",
			text(func(c *commandLine) *string { return &c.program.DescribeModule })),
		row("--validate-modules", alone, "", "report faults and conflicts on the module path, and exit",
			moduleSwitch("validation", func(c *commandLine) *bool { return &c.onlyValidates })),
		row("-help --help -h -? -X --help-extra", alone, "", "print this text", help),
	}
	for i := range andExit {
		andExit[i].runsNothing = true
	}
	return launcherOnly(append(andExit,
		row("-showversion --show-version", alone, "", "print the versions, and go on", version(false)),
		row("-XshowSettings", optional, "SECTION", "print settings, such as properties, and go on",
			set(func(c *commandLine, section string) { c.program.ShowSettings = cmp.Or(section, "all") })),
		row("--show-module-resolution", alone, "", "print how modules are resolved, and go on",
			moduleSwitch("showModuleResolution", func(c *commandLine) *bool { return &c.showsResolution })),
	)...)
}
