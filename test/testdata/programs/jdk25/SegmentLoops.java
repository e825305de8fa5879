// vm: -Xbatch -XX:CompileThresholdScaling=0.1
import static java.lang.foreign.ValueLayout.*;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.Random;
import java.util.concurrent.CompletableFuture;

/** Loops whose checks have moved ahead of them still fail at the right turn, and segments that overlap are taken in order. */
public class SegmentLoops {
    interface Loop { long run(MemorySegment to, MemorySegment from, int count); }

    /** The first fault makes the code give up, so each loop meets another one first. */
    static int firstFault;

    static void run(String name, Loop loop) {
        int[] ints = new Random(4).ints(400).toArray();
        for (boolean onHeap : new boolean[] {false, true}) {
            Arena arena = Arena.ofConfined();
            MemorySegment all = onHeap ? MemorySegment.ofArray(ints) : arena.allocateFrom(JAVA_INT, ints);
            long sum = 0;
            for (int round = 0; round < 300; round++) sum = sum * 31 + loop.run(all.asSlice(4 * (round % 23)), all.asSlice(44), 100 + round % 17);
            StringBuilder line = new StringBuilder(name + " " + sum);
            Runnable[] faults = {
                () -> loop.run(all.asSlice(0, 200), all.asSlice(800, 200), 100), () -> loop.run(all.asSlice(2), all.asSlice(802), 100),
                () -> loop.run(all.asReadOnly(), all, 100), () -> loop.run(all, all, 0),
                () -> CompletableFuture.runAsync(() -> loop.run(all, all, 100), task -> new Thread(task).start()).join(),
            };
            for (int i = 0; i < faults.length; i++) {
                line.append(" ").append(outcome(faults[(firstFault + i) % faults.length])).append(Arrays.hashCode(all.toArray(JAVA_INT)));
            }
            arena.close();
            System.out.println(line + " " + outcome(() -> loop.run(all, all, 100)));
        }
        firstFault++;
    }

    static String outcome(Runnable work) {
        try {
            work.run();
            return "ok";
        } catch (RuntimeException e) {
            return e.getClass().getSimpleName();
        }
    }

    public static void main(String[] args) {
        run("scale", (to, from, count) -> {
            for (long i = 0; i < count; i++) to.setAtIndex(JAVA_INT, i, 3 * from.getAtIndex(JAVA_INT, i) + 1);
            return to.get(JAVA_INT, 40);
        });
        run("offsets", (to, from, count) -> {
            long sum = 0;
            for (long at = 0; at < 4L * count; at += 4) sum += from.get(JAVA_INT, at);
            return sum;
        });
        run("widen", (to, from, count) -> {
            for (int i = 0; i < count; i++) to.setAtIndex(JAVA_INT, i, from.getAtIndex(JAVA_SHORT, i) + i);
            return to.get(JAVA_INT, 40);
        });
        run("down", (to, from, count) -> {
            for (long i = count - 1; i >= 0; i--) to.setAtIndex(JAVA_INT, i, from.getAtIndex(JAVA_INT, i) ^ (int) i);
            return to.get(JAVA_INT, 40);
        });
        run("unaligned", (to, from, count) -> {
            long sum = 0;
            for (long at = 0; at < count; at += 2) sum += from.get(JAVA_INT_UNALIGNED, at);
            return sum;
        });
    }
}
