import java.util.*;
import java.util.concurrent.*;
import java.util.concurrent.atomic.AtomicLong;

/** Threads lock, wait, park, interrupt, start and allocate while the world is stopped again and again. */
public class Contention {
    static final int THREADS = 6;
    static final Object lock = new Object();
    static final Deque<int[]> slot = new ArrayDeque<>();
    static long locked;

    public static void main(String[] args) throws Exception {
        int rounds = Integer.parseInt(args[0]);
        AtomicLong received = new AtomicLong();
        CyclicBarrier barrier = new CyclicBarrier(THREADS);
        List<Callable<Object>> tasks = new ArrayList<>();
        for (int id = 0; id < THREADS; id++) {
            boolean producer = id % 2 == 0;
            tasks.add(() -> {
                for (int i = 1; i <= rounds; i++) {
                    received.addAndGet(handOver(producer, i));
                    if (i % 16 == 0) barrier.await();
                    if (i % 32 == 0) interruptSleeper();
                    if (i % 64 == 0) Thread.getAllStackTraces();
                }
                return null;
            });
        }
        ExecutorService pool = Executors.newFixedThreadPool(THREADS);
        for (Future<Object> task : pool.invokeAll(tasks)) task.get();
        pool.shutdown();
        System.out.println(locked + " " + received);
    }

    static int handOver(boolean producer, int value) throws InterruptedException {
        synchronized (lock) {
            // Only some waits are timed, so that a lost notification still hangs.
            while (slot.isEmpty() != producer) lock.wait(value % 8 == 0 ? 1 : 0);
            lock.notifyAll();
            locked++;
            if (!producer) return slot.remove()[0];
            int[] parcel = new int[2000];
            parcel[0] = value;
            slot.add(parcel);
            return 0;
        }
    }

    static void interruptSleeper() throws InterruptedException {
        Thread sleeper = new Thread(() -> {
            try {
                Thread.sleep(Long.MAX_VALUE);
            } catch (InterruptedException expected) {
                Thread.yield();
            }
        });
        sleeper.start();
        sleeper.interrupt();
        sleeper.join();
    }
}
