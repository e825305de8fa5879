// vm: -Xmx32m -Xmn2m -XX:MaxTenuringThreshold=0
// Threads take old objects out of weak references and the intern table, and block while only their stacks hold them.
// Meanwhile large arrays keep a concurrent collector marking, and thread dumps look at the same stacks.
import java.lang.management.ManagementFactory;
import java.lang.ref.WeakReference;
import java.util.Arrays;
import java.util.concurrent.atomic.AtomicInteger;

public class WeakReads {
    static final int READERS = 4, ROUNDS = 6;
    static int arrivals;
    static final AtomicInteger damaged = new AtomicInteger();
    static Object garbage;
    static Object[] ballast;

    /** A barrier that allocates nothing, so that a waiting thread holds nothing young. */
    static synchronized void meet() {
        int all = (arrivals++ / (READERS + 1) + 1) * (READERS + 1);
        WeakReads.class.notifyAll();
        try {
            while (arrivals < all) WeakReads.class.wait();
        } catch (InterruptedException e) {
            throw new AssertionError(e);
        }
    }

    static WeakReference<int[]> plant(int round, String text) {
        int[] numbers = new int[500];
        Arrays.fill(numbers, round);
        WeakReference<int[]> weak = new WeakReference<>(numbers);
        String interned = new String(text).intern();
        meet();
        meet(); // both are old now
        return interned.length() + numbers[0] >= 0 ? weak : null;
    }

    static void read() {
        for (int round = 0; round < ROUNDS; round++) {
            String text = Thread.currentThread().getName() + " in round " + round;
            WeakReference<int[]> weak = plant(round, text);
            meet();
            meet(); // marking may have started
            int[] numbers = weak.get();
            String interned = text.intern();
            meet();
            meet(); // and ended
            if (weak.get() != numbers || numbers != null && numbers[499] != round) damaged.incrementAndGet();
            if (!interned.equals(text) || new String(text).intern() != interned) damaged.incrementAndGet();
        }
    }

    static void whileReadersWait(Runnable work) {
        meet();
        work.run();
        meet();
    }

    static void allocateLarge(int count) {
        for (int i = 0; i < count; i++) garbage = new byte[1 << 20];
    }

    static long collections() {
        return ManagementFactory.getGarbageCollectorMXBeans().stream().mapToLong(bean -> bean.getCollectionCount()).sum();
    }

    public static void main(String[] args) throws Exception {
        for (int i = 0; i < 400_000; i++) ballast = new Object[] {ballast}; // so that marking takes a while
        Thread[] readers = new Thread[READERS];
        for (int i = 0; i < READERS; i++) (readers[i] = new Thread(WeakReads::read)).start();
        for (int round = 0; round < ROUNDS; round++) {
            whileReadersWait(System::gc);
            whileReadersWait(() -> {
                for (long before = collections(); collections() == before; ) allocateLarge(1);
            });
            whileReadersWait(() -> {
                ManagementFactory.getThreadMXBean().dumpAllThreads(true, true);
                allocateLarge(30);
            });
        }
        for (Thread reader : readers) reader.join();
        System.out.println("damaged: " + damaged);
    }
}
