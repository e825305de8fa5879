/** Collects while the only other running thread spins in a known method. */
public class Late {
    static volatile boolean running, stop;

    static void spin() {
        // One line, so that the frame is always the same.
        while (!stop) running = true;
    }

    public static void main(String[] args) throws Exception {
        Thread spinner = new Thread(Late::spin, "spinner");
        spinner.start();
        for (int i = 0; i < 10; i++) {
            for (running = false; !running; ) Thread.onSpinWait();
            System.gc();
        }
        stop = true;
    }
}
