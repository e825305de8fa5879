import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.lang.invoke.MethodHandles;
import java.lang.management.ManagementFactory;
import java.lang.ref.Cleaner;
import java.lang.ref.WeakReference;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.ByteBuffer;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.nio.channels.SocketChannel;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.IntUnaryOperator;

/** Does some of everything, round after round, and checks each result. The arguments are seconds and percent of a core. */
public class Soak {
    static final Random random = new Random(1);
    static final Cleaner cleaner = Cleaner.create();
    static final AtomicLong cleaned = new AtomicLong();

    static void check(boolean holds, String what) {
        if (!holds) throw new AssertionError(what);
    }

    public static void main(String[] args) throws Exception {
        Thread.setDefaultUncaughtExceptionHandler((thread, problem) -> {
            problem.printStackTrace();
            Runtime.getRuntime().halt(1);
        });
        var system = (com.sun.management.OperatingSystemMXBean) ManagementFactory.getOperatingSystemMXBean();
        long end = System.nanoTime() + TimeUnit.SECONDS.toNanos(Long.parseLong(args[0])), percent = Long.parseLong(args[1]);
        int rounds = 0;
        try (var server = new ServerSocket(0, 50, InetAddress.getLoopbackAddress())) {
            for (; System.nanoTime() < end; rounds++) {
                long used = system.getProcessCpuTime(), began = System.nanoTime();
                threads();
                allocation();
                classes(rounds);
                sockets(server);
                long due = began + (system.getProcessCpuTime() - used) * 100 / percent;
                TimeUnit.NANOSECONDS.sleep(Math.min(due, end) - System.nanoTime());
            }
        }
        for (int tries = 0; cleaned.get() < (long) rounds * LOADERS && tries < 100; tries++) {
            System.gc();
            Thread.sleep(100);
        }
        check(cleaned.get() == (long) rounds * LOADERS, cleaned + " loaders of " + rounds * LOADERS + " were unloaded");
        System.out.println(rounds + " rounds, " + cleaned + " loaders");
    }

    static final ThreadLocal<int[]> local = ThreadLocal.withInitial(() -> new int[64]);

    /** Short-lived threads contend for a lock, fill a queue, and are interrupted out of a wait. */
    static void threads() throws Exception {
        var queue = new ArrayBlockingQueue<Integer>(2);
        int[] total = {0};
        List<Thread> threads = new ArrayList<>();
        for (int i = 0; i < 8; i++) {
            threads.add(new Thread(null, () -> {
                for (int n = 0; n < 100; n++) {
                    synchronized (total) {
                        total[0]++;
                    }
                    local.get()[0]++;
                }
                try {
                    queue.put(local.get()[0]);
                    synchronized (total) {
                        while (true) total.wait(TimeUnit.HOURS.toMillis(1));
                    }
                } catch (InterruptedException expected) {
                    check(expected.getStackTrace().length > 0, "a stack trace");
                }
            }, "worker-" + random.nextInt(), (1 + i % 3) << 18));
            threads.get(i).start();
        }
        for (int i = 0; i < threads.size(); i++) check(queue.poll(1, TimeUnit.HOURS) == 100, "a thread's own count");
        for (Thread thread : threads) thread.interrupt();
        for (Thread thread : threads) thread.join();
        check(total[0] == 800, "the count under a lock");
    }

    record Entry(int seed, int[] filler, String name, int hash, WeakReference<Object> weak) {
        static Entry of(int seed, int length) {
            int[] filler = new int[length];
            Arrays.fill(filler, seed);
            return new Entry(seed, filler, ("n" + seed).intern(), System.identityHashCode(filler), new WeakReference<>(filler));
        }

        boolean intact() {
            return filler[filler.length - 1] == seed && name == ("n" + seed).intern() && hash == System.identityHashCode(filler) && weak.get() == filler;
        }
    }

    static final Entry[] kept = new Entry[10_000];

    /** Replaces entries that have grown old, so that the old generation has garbage. */
    static void allocation() {
        for (int i = 0; i < 500; i++) {
            int at = random.nextInt(kept.length);
            check(kept[at] == null || kept[at].intact(), "an old entry");
            kept[at] = Entry.of(random.nextInt(), 1 + random.nextInt(200));
        }
        check(Entry.of(7, 1 + random.nextInt(1 << 19)).intact(), "a large array");
        ByteBuffer direct = ByteBuffer.allocateDirect(8 + random.nextInt(4096));
        check(direct.getLong(0) == 0 && direct.putLong(0, -1).getLong(0) == -1, "a direct buffer");
    }

    public static class Step {
        public int apply(int x) { return x + 1; }
    }

    public static class Leap extends Step {
        public int apply(int x) { return x + 2; }
    }

    /** Counts to its argument. A negative one loads a class that the compiled code has assumed not to exist. */
    public static class Plugin implements IntUnaryOperator {
        Step step = new Step();

        public int applyAsInt(int turns) {
            try {
                if (turns < 0) step = (Step) Class.forName("Soak$Leap").getConstructor().newInstance();
            } catch (ReflectiveOperationException e) {
                throw new AssertionError(e);
            }
            IntUnaryOperator next = x -> step.apply(x);
            int x = 0;
            for (int i = Math.abs(turns); i > 0; i--) x = next.applyAsInt(x);
            return x;
        }
    }

    public static class Doubler implements IntUnaryOperator {
        public int applyAsInt(int x) { return 2 * x; }
    }

    static byte[] bytesOf(String name) {
        try (var in = Soak.class.getResourceAsStream(name + ".class")) {
            return in.readAllBytes();
        } catch (IOException e) {
            throw new AssertionError(e);
        }
    }

    static final byte[] STEP = bytesOf("Soak$Step"), LEAP = bytesOf("Soak$Leap"), PLUGIN = bytesOf("Soak$Plugin"), DOUBLER = bytesOf("Soak$Doubler");
    static final int LOADERS = 10;

    static class Throwaway extends ClassLoader {
        protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
            byte[] bytes = switch (name) {
                case "Soak$Step" -> STEP;
                case "Soak$Leap" -> LEAP;
                case "Soak$Plugin" -> PLUGIN;
                default -> null;
            };
            return bytes == null ? super.loadClass(name, resolve) : defineClass(name, bytes, 0, bytes.length);
        }
    }

    static void classes(int round) throws Exception {
        for (int i = 0; i < LOADERS; i++) {
            var loader = new Throwaway();
            cleaner.register(loader, cleaned::incrementAndGet);
            Class<?> type = Class.forName("Soak$Plugin", true, loader);
            var plugin = (IntUnaryOperator) type.getConstructor().newInstance();
            int turns = i == 0 && round % 4 == 0 ? 200_000 : 10;
            check(plugin.applyAsInt(turns) == turns && plugin.applyAsInt(-turns) == 2 * turns, "a plugin's count");
            check(type.isInstance(plugin) && !type.isInstance(loader) && !type.isInstance("text"), "a plugin's type");
        }
        Class<?> hidden = MethodHandles.lookup().defineHiddenClass(DOUBLER, true).lookupClass();
        check(((IntUnaryOperator) hidden.getConstructor().newInstance()).applyAsInt(round) == 2 * round, "a hidden class");
    }

    /** A channel with a selector asks a blocking socket, which a thread of its own serves. */
    static void sockets(ServerSocket server) throws Exception {
        var answering = new Thread(() -> {
            try (Socket socket = server.accept()) {
                socket.setSoTimeout(3_600_000);
                new DataOutputStream(socket.getOutputStream()).writeLong(~new DataInputStream(socket.getInputStream()).readLong());
            } catch (IOException e) {
                throw new AssertionError(e);
            }
        });
        answering.start();
        try (var channel = SocketChannel.open(server.getLocalSocketAddress()); var selector = Selector.open()) {
            long question = random.nextLong();
            channel.write(ByteBuffer.allocate(8).putLong(0, question));
            channel.configureBlocking(false).register(selector, SelectionKey.OP_READ);
            ByteBuffer answer = ByteBuffer.allocate(8);
            while (answer.hasRemaining()) {
                selector.select(key -> {});
                check(channel.read(answer) >= 0, "an open connection");
            }
            check(answer.getLong(0) == ~question, "an answer");
        }
        answering.join();
    }
}
