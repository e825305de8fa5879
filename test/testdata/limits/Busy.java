/** Keeps every core busy until it is signalled. Its hook needs a collection. */
public class Busy {
    static long sum;

    public static void main(String[] args) {
        Runtime.getRuntime().addShutdownHook(new Thread(() -> {
            System.gc();
            System.out.println("hook");
        }));
        for (int i = Runtime.getRuntime().availableProcessors(); i > 0; i--) {
            new Thread(() -> {
                while (true) sum++;
            }).start();
        }
        System.out.println("ready");
    }
}
