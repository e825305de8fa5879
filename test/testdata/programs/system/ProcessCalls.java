import java.io.File;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.*;
import java.util.*;

/** Redirections, pipelines, signals and handles of child processes. */
public class ProcessCalls extends Show {
    static String output(ProcessBuilder builder) throws Exception {
        Process process = builder.start();
        return new String(process.getInputStream().readAllBytes()).trim() + " " + process.waitFor();
    }

    public static void main(String[] args) throws Exception {
        action("inherited", () -> new ProcessBuilder("echo", "from the child").inheritIO().start().waitFor());
        value("empty arguments", () -> output(new ProcessBuilder("sh", "-c", "echo $# \"[$1]\"", "sh", "", "")));
        value("merged", () -> output(new ProcessBuilder("sh", "-c", "echo out; echo err >&2; exit 7").redirectErrorStream(true)));
        var bare = new ProcessBuilder("env");
        bare.environment().clear();
        value("no environment", () -> output(bare));
        value("not on the path", () -> new ProcessBuilder("no-such-program").start());
        value("no directory", () -> new ProcessBuilder("true").directory(new File("absent")).start());
        Files.writeString(Path.of("script"), "echo script $1\n");
        value("not executable", () -> new ProcessBuilder("./script").start());
        new File("script").setExecutable(true);
        value("no interpreter line", () -> output(new ProcessBuilder("./script", "ran")));
        new ProcessBuilder("cat").redirectInput(new File("script")).redirectOutput(Redirect.appendTo(new File("copy"))).start().waitFor();
        value("files", () -> Files.readString(Path.of("copy")).trim());

        List<Process> line = ProcessBuilder.startPipeline(List.of(new ProcessBuilder("cat"), new ProcessBuilder("wc", "-c")));
        try (var in = line.get(0).getOutputStream()) {
            in.write(new byte[1 << 20]);
        }
        value("pipeline", () -> new String(line.get(1).getInputStream().readAllBytes()).trim());

        Process sleeper = new ProcessBuilder("sleep", "60").start();
        ProcessHandle self = ProcessHandle.current();
        value("handle", () -> sleeper.toHandle().parent().get().equals(self) + " " + self.children().anyMatch(sleeper.toHandle()::equals)
                + " " + sleeper.info().startInstant().isPresent());
        while (!Arrays.equals(sleeper.info().arguments().orElse(null), new String[] {"60"})) Thread.sleep(2);
        woken("read, then destroy", "readBytes", sleeper.getInputStream()::read, t -> sleeper::destroy);
        value("terminated", () -> sleeper.waitFor() + " " + sleeper.toHandle().isAlive());
        value("killed", () -> new ProcessBuilder("sleep", "60").start().destroyForcibly().onExit().get().exitValue());
    }
}
