/** Collects in a loop, while more threads spin than there are cores. */
public class Collecting {
    static volatile boolean stop;

    public static void main(String[] args) {
        for (int i = 0; i < 8; i++) new Thread(() -> { while (!stop) {} }).start();
        for (int i = 0; i < 10; i++) System.gc();
        stop = true;
    }
}
