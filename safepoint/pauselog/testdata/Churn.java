/** Causes young collections with survivors, then a full one. */
public class Churn {
    static Object[] kept = new Object[2000];

    public static void main(String[] args) {
        for (int i = 0; i < 30_000; i++) {
            kept[i % kept.length] = new byte[1000];
        }
        System.gc();
    }
}
