// vm: -Xbatch
/** A loop that was compiled during a class's initialisation must not read its static field ahead of time. */
public class StaleStatic {
    static volatile boolean warm;
    static volatile long sink;

    static class Late {
        static int value;
        static {
            for (int i = 0; i < 30_000; i++) sink += Reader.sum(40, 0);
            warm = true;
            java.util.concurrent.locks.LockSupport.parkNanos(10_000_000);
            value = 7;
        }
    }

    static class Reader {
        static long sum(long n, long from) {
            long sum = 0;
            for (long i = -1; i < n; i++) if (i >= from) sum += Late.value;
            return sum;
        }
    }

    public static void main(String[] args) throws InterruptedException {
        new Thread(() -> sink = Late.value).start();
        while (!warm) Thread.sleep(1);
        System.out.println(Reader.sum(100_000_000, 99_999_999));
    }
}
