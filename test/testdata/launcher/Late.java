/** Collects while the only other running thread spins in a known method. */
public class Late {
    static volatile boolean started, stop;

    static void spin() {
        started = true;
        while (!stop) {}
    }

    public static void main(String[] args) throws Exception {
        Thread spinner = new Thread(Late::spin, "spinner");
        spinner.start();
        while (!started) Thread.onSpinWait();
        for (int i = 0; i < 10; i++) System.gc();
        stop = true;
    }
}
