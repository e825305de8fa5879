// vm: -Xbatch
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.Random;

/** A loop that was optimised for segments that no other thread can close must still notice the closing of a shared one. */
public class HotSegments {
    static long sum(MemorySegment segment, long turns) {
        long sum = 0;
        for (long i = 0; i < turns; i++) {
            sum += segment.get(ValueLayout.JAVA_INT, 4 * (i & 15));
        }
        return sum;
    }

    public static void main(String[] args) throws InterruptedException {
        Random random = new Random(3);
        long total = 0;
        try (Arena confined = Arena.ofConfined()) {
            MemorySegment segment = confined.allocate(64, 4);
            for (int round = 0; round < 5000; round++) {
                int bits = Integer.compress(random.nextInt(), random.nextInt()) + Integer.expand(random.nextInt(), 0xf0f0f0f0);
                segment.set(ValueLayout.JAVA_INT, 4 * (round & 15), bits);
                total += sum(segment, 9) + Long.compress(random.nextLong(), random.nextLong()) + Long.expand(total, random.nextLong());
            }
        }
        System.out.println(total);

        Arena shared = Arena.ofShared();
        MemorySegment segment = shared.allocate(64, 4);
        Thread reader = Thread.ofPlatform().start(() -> {
            try {
                sum(segment, Long.MAX_VALUE);
            } catch (IllegalStateException e) {
                System.out.println("closed");
            }
        });
        Thread.sleep(200);
        shared.close();
        reader.join();
    }
}
