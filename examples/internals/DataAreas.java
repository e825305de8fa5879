import java.lang.management.ManagementFactory;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/** Lists the run-time data areas, and then fills the stack, the heap and direct memory in turn. */
public class DataAreas {
    static int recurse() {
        return recurse() + 1;
    }

    static void fill(Supplier<Object> supplier) {
        List<Object> kept = new ArrayList<>();
        try {
            while (true) kept.add(supplier.get());
        } catch (StackOverflowError | OutOfMemoryError e) {
            kept.clear();
            System.out.println(e);
        }
    }

    public static void main(String[] args) {
        ManagementFactory.getMemoryPoolMXBeans().forEach(pool -> System.out.println(pool.getType() + ": " + pool.getName()));
        fill(DataAreas::recurse);
        fill(() -> new long[1000]);
        fill(() -> ByteBuffer.allocateDirect(1 << 20));
    }
}
