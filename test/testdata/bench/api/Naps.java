/** Sleeps for a millisecond at a time, beside more busy threads than there are cores. */
public class Naps {
    static volatile long turns;

    public static void main(String[] args) throws InterruptedException {
        for (int i = 2 * Runtime.getRuntime().availableProcessors(); i > 0; i--) {
            Thread busy = new Thread(() -> { while (true) turns++; });
            busy.setDaemon(true);
            busy.start();
        }
        int naps = 2 * Integer.parseInt(args[0]);
        for (int i = 0; i < naps; i++) Thread.sleep(1);
        System.out.println(naps);
    }
}
