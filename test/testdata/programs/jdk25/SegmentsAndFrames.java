import java.lang.foreign.*;
import java.lang.reflect.AccessFlag;
import java.util.*;
import java.util.concurrent.*;

/** Native memory that is closed under a reader, and what the VM writes into frames and mirrors. */
public class SegmentsAndFrames {
    protected interface Nested {}

    static long sum(MemorySegment segment) {
        long sum = 0;
        for (long i = 0; i < segment.byteSize() / 4; i++) sum += segment.getAtIndex(ValueLayout.JAVA_INT, i);
        return sum;
    }

    static List<String> frames(int depth, StackWalker.Option... options) {
        if (depth > 0) return frames(depth - 1, options);
        return StackWalker.getInstance(Set.of(options)).walk(s -> s.map(StackWalker.StackFrame::getClassName).toList());
    }

    public static void main(String[] args) throws Exception {
        Arena arena = Arena.ofShared();
        MemorySegment segment = arena.allocate(1 << 22).fill((byte) 1);
        System.out.println(sum(segment));
        CountDownLatch hot = new CountDownLatch(5);
        FutureTask<Void> reader = new FutureTask<>(() -> {
            for (long first = sum(segment); sum(segment) == first; ) hot.countDown();
            return null;
        });
        new Thread(reader).start();
        hot.await();
        arena.close();
        try {
            System.out.println(reader.get());
        } catch (ExecutionException e) {
            System.out.println(e.getCause());
        }

        System.out.println(frames(100).size() + " " + frames(7, StackWalker.Option.DROP_METHOD_INFO).size());
        System.out.println((String) StackWalker.getInstance(StackWalker.Option.RETAIN_CLASS_REFERENCE)
                .walk(s -> s.map(f -> f + f.getDescriptor()).findFirst().get()));
        for (Class<?> c : List.of(int.class, int[].class, Nested.class, Nested[].class, String.class)) {
            Set<AccessFlag> flags = c.accessFlags();
            System.out.println(c + " " + c.getModifiers() + " " + flags + " " + c.isPrimitive() + " " + c.isInterface());
        }
    }
}
