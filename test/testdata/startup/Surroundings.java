import java.io.File;
import java.io.FileDescriptor;
import java.lang.management.ManagementFactory;
import java.lang.ref.WeakReference;
import java.nio.ByteBuffer;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Locale;
import java.util.Random;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.TimeZone;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.UUID;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.ThreadLocalRandom;

/** Prints what a program can learn of its surroundings, or with "salt" or "chance" what must vary from run to run. */
public class Surroundings {
    public static void main(String[] args) throws Exception {
        if (args.length > 0 && args[0].equals("salt")) {
            System.out.println(Set.of(1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17));
            return;
        }
        if (args.length > 0 && args[0].equals("chance")) {
            for (long value : new long[] {
                ThreadLocalRandom.current().nextLong(), new Random().nextLong(), new SplittableRandom().nextLong(),
                Double.doubleToLongBits(Math.random()), UUID.randomUUID().getLeastSignificantBits(), ProcessHandle.current().pid(),
            }) System.out.println(value);
            System.out.println(ManagementFactory.getRuntimeMXBean().getStartTime());
            System.out.println(Instant.now().toEpochMilli());
            return;
        }
        // The library reads these at first use, so they are still the program's to set.
        System.setProperty("java.util.concurrent.ForkJoinPool.common.parallelism", "7");
        System.setProperty("java.locale.providers", "CLDR");
        print(ForkJoinPool.getCommonPoolParallelism(), String.format("%,.2f", 1234.5));

        new TreeMap<>(System.getProperties()).forEach(Surroundings::print);
        print(new TreeMap<>(System.getenv()), Locale.getDefault(), TimeZone.getDefault().getID(), Charset.defaultCharset(), "é");
        print(new File("").getAbsolutePath(), Path.of("").toAbsolutePath(), Surroundings.class.getResource("Surroundings.class"));
        File temporary = File.createTempFile("surroundings", null);
        print(temporary.getParent(), temporary.delete());
        print(Runtime.getRuntime().availableProcessors(), Runtime.getRuntime().maxMemory(), Surroundings.class.desiredAssertionStatus());
        try {
            print(ByteBuffer.allocateDirect(100 << 20).capacity());
        } catch (OutOfMemoryError e) {
            print(e.getMessage());
        }
        var append = FileDescriptor.class.getDeclaredField("append");
        var theUnsafe = Class.forName("sun.misc.Unsafe").getDeclaredField("theUnsafe");
        theUnsafe.setAccessible(true);
        var unsafe = (sun.misc.Unsafe) theUnsafe.get(null);
        print(unsafe.getBoolean(FileDescriptor.out, unsafe.objectFieldOffset(append)));

        var threads = new TreeSet<String>();
        Thread.getAllStackTraces().keySet().forEach(t -> threads.add(t.getName() + " " + t.isDaemon() + " " + t.getThreadGroup().getName()));
        print(threads);
        var weak = new WeakReference<>(new Object());
        System.gc();
        print(weak.get());
    }

    static void print(Object... values) {
        System.out.println(java.util.Arrays.toString(values));
    }
}
