/** Collects 200 times and once more in a shutdown hook, and ends as its argument says. */
public class Endings {
    public static void main(String[] args) throws Exception {
        Runtime.getRuntime().addShutdownHook(new Thread(System::gc));
        for (int i = 0; i < 200; i++) System.gc();
        System.err.println("collected");
        switch (args[0]) {
            case "exit" -> System.exit(3);
            case "throw" -> throw new IllegalStateException();
            case "signal" -> Thread.sleep(Long.MAX_VALUE);
            default -> {}
        }
    }
}
