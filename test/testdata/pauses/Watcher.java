/** Prints, for each of some collections, the longest gap that a spinning thread sees in System.nanoTime. */
public class Watcher {
    record Node(Node next) {}

    static Node kept;
    static volatile int asked, answered;
    static volatile long gap;

    static void watch() {
        for (long last = System.nanoTime(), longest = 0; ; ) {
            int question = asked;
            long now = System.nanoTime();
            longest = Math.max(longest, now - last);
            last = now;
            if (question != answered) {
                gap = longest;
                longest = 0;
                answered = question;
            }
        }
    }

    static long longestGapSinceLastAsked() throws InterruptedException {
        for (asked++; answered != asked; ) Thread.sleep(1);
        return gap;
    }

    public static void main(String[] args) throws Exception {
        Thread watcher = new Thread(Watcher::watch, "watcher");
        watcher.setDaemon(true);
        watcher.start();
        for (int round = 0; round < 21; round++) {
            for (int i = 0; i < 100_000; i++) kept = new Node(kept);
            longestGapSinceLastAsked();
            System.gc();
            System.out.println(longestGapSinceLastAsked());
        }
    }
}
