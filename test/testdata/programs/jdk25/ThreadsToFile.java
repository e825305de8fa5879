import com.sun.management.HotSpotDiagnosticMXBean;
import java.lang.management.ManagementFactory;
import java.nio.file.*;
import java.util.concurrent.*;

/** A dump of all threads shows what a virtual one holds and wants. */
public class ThreadsToFile {
    public static void main(String[] args) throws Exception {
        Object held = new StringBuilder(), wanted = new StringBuffer();
        Path file = Files.createTempDirectory(Path.of("."), "dump").toAbsolutePath().resolve("threads");
        ExecutorService pool = Executors.newThreadPerTaskExecutor(Thread.ofVirtual().name("stuck").factory());
        synchronized (wanted) {
            CompletableFuture<Thread> started = new CompletableFuture<>();
            pool.execute(() -> {
                started.complete(Thread.currentThread());
                synchronized (held) {
                    synchronized (wanted) {}
                }
            });
            Thread thread = started.get();
            while (thread.getState() != Thread.State.BLOCKED) Thread.sleep(1);
            ManagementFactory.getPlatformMXBean(HotSpotDiagnosticMXBean.class)
                    .dumpThreads(file.toString(), HotSpotDiagnosticMXBean.ThreadDumpFormat.TEXT_PLAIN);
        }
        Files.readAllLines(file).stream().dropWhile(line -> !line.contains("\"stuck\" virtual BLOCKED")).skip(2).limit(2)
                .forEach(line -> System.out.println(line.replaceAll("@.*", "")));
    }
}
