/** Causes young collections with survivors, then a full one. */
public class Churn {
    static Object[] kept = new Object[2000];

    public static void main(String[] args) throws InterruptedException {
        for (int i = 0; i < 30_000; i++) {
            if (i % 3000 == 0) {
                Thread.sleep(20); // lets a concurrent cycle finish
            }
            kept[i % kept.length] = new byte[1000];
        }
        System.gc();
    }
}
