import java.util.concurrent.Semaphore;

/** Beside so many blocked threads and so many in counted loops, sleeps for 1 ms and allocates, over and over. Prints each sleep in ns. */
public class Crowd {
    static volatile Object garbage;
    static volatile int sink;
    // Shared, so that more threads do not also mean more to copy.
    static final int[] data = new int[100_000];

    static void spin() {
        while (true) {
            int x = 0;
            for (int i = 0; i < Integer.MAX_VALUE; i++) x = x * 31 + data[i & 0xffff];
            sink = x;
        }
    }

    public static void main(String[] args) throws Exception {
        Semaphore never = new Semaphore(0);
        for (int i = Integer.parseInt(args[0]); i > 0; i--) new Thread(never::acquireUninterruptibly).start();
        for (int i = Integer.parseInt(args[1]); i > 0; i--) new Thread(Crowd::spin).start();
        long[] slept = new long[1000];
        for (int i = 0; i < slept.length; i++) {
            long began = System.nanoTime();
            Thread.sleep(1);
            slept[i] = System.nanoTime() - began;
            for (int k = 0; k < 500; k++) garbage = new byte[1000];
        }
        for (long nanos : slept) System.out.println(nanos);
        System.exit(0);
    }
}
