import java.nio.file.*;

/** Exits on a thread that has called C, whose destructors will try to attach it. Prints that thread's place under /proc. */
public class Exiting {
    public static void main(String[] args) throws Exception {
        System.loadLibrary("natives");
        Natives.atThreadExit(() -> System.out.print("attached to a closed VM"));
        System.out.print(Files.readSymbolicLink(Path.of("/proc/thread-self")));
        System.exit(0);
    }
}
