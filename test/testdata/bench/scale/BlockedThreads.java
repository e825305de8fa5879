import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.CountDownLatch;

/** Starts so many threads that all block, and prints what each has cost, page tables included. */
public class BlockedThreads {
    static long residentKiB() throws Exception {
        return Files.readAllLines(Path.of("/proc/self/status")).stream().filter(line -> line.matches("Vm(RSS|PTE):.*"))
            .mapToLong(line -> Long.parseLong(line.replaceAll("\\D", ""))).sum();
    }

    public static void main(String[] args) throws Exception {
        int count = Integer.parseInt(args[0]);
        CountDownLatch ready = new CountDownLatch(count), never = new CountDownLatch(1);
        long before = residentKiB(), began = System.nanoTime();
        for (int i = 0; i < count; i++) {
            new Thread(() -> {
                ready.countDown();
                try {
                    never.await();
                } catch (InterruptedException e) {
                    throw new AssertionError(e);
                }
            }).start();
        }
        ready.await();
        long took = System.nanoTime() - began;
        System.out.printf("%d threads: %.1f us and %.1f KiB each%n", count, took / 1e3 / count, (residentKiB() - before) / (double) count);
        System.exit(0);
    }
}
