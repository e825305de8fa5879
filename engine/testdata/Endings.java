import java.util.concurrent.CountDownLatch;

/** Ends in the way that its first argument names. */
public class Endings {
    public static void main(String[] args) throws Exception {
        Runtime.getRuntime().addShutdownHook(new Thread(() -> System.out.println("hook")));
        switch (args[0]) {
            case "return" -> System.out.println(args[1] + " " + System.getProperty("colour"));
            case "throw" -> throw new IllegalStateException("boom");
            case "exit" -> System.exit(7);
            case "halt" -> Runtime.getRuntime().halt(9);
            case "last" -> {
                Thread main = Thread.currentThread();
                start(true, () -> new CountDownLatch(1).await());
                start(false, () -> {
                    main.join();
                    System.out.println("after main");
                });
            }
            case "signal" -> {
                sun.misc.Signal.raise(new sun.misc.Signal("TERM"));
                new CountDownLatch(1).await();
            }
            case "spin" -> {
                System.gc();
                while (true) {}
            }
            default -> throw new AssertionError(args[0]);
        }
    }

    interface Task {
        void run() throws Exception;
    }

    static void start(boolean daemon, Task task) {
        Thread thread = new Thread(() -> {
            try {
                task.run();
            } catch (Exception e) {
                throw new AssertionError(e);
            }
        });
        thread.setDaemon(daemon);
        thread.start();
    }
}
