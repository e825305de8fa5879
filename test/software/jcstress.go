package software

import "strconv"

// JcstressBriefly gives java's arguments for running each test in one fork for some milliseconds, on a JVM with one option.
// jcstress's default takes hours.
func JcstressBriefly(classPath, option string, millis int) []string {
	return []string{
		"-cp", classPath, "org.openjdk.jcstress.Main", "-jvmArgs", option,
		"-f", "1", "-fsm", "1", "-iters", "1", "-time", strconv.Itoa(millis), "-sc", "false", "-af", "NONE",
	}
}
