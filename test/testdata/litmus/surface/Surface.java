package surface;

import static org.openjdk.jcstress.annotations.Expect.*;

import java.lang.invoke.*;
import java.util.*;
import java.util.concurrent.*;
import java.util.concurrent.atomic.*;
import java.util.concurrent.locks.*;
import org.openjdk.jcstress.annotations.*;
import org.openjdk.jcstress.infra.results.*;

/** Each test lists exactly its outcomes: as interesting if they need weak memory, and else as acceptable. */
public class Surface {
    static VarHandle handle(Class<?> owner, String name, Class<?> type) {
        try {
            return MethodHandles.lookup().findVarHandle(owner, name, type);
        } catch (ReflectiveOperationException e) {
            throw new AssertionError(e);
        }
    }

    @State
    public static class Pair {
        static final VarHandle X = handle(Pair.class, "x", int.class), Y = handle(Pair.class, "y", int.class);
        int x, y;
    }

    @Outcome(id = {"0, 1", "1, 0", "1, 1"}, expect = ACCEPTABLE)
    public static class Interleavings {}

    @JCStressTest @JCStressMeta(Interleavings.class)
    @Outcome(id = "0, 0", expect = ACCEPTABLE_INTERESTING)
    public static class ReleaseAcquireStoreBuffering {
        @Actor public void a(Pair p, II_Result r) { Pair.X.setRelease(p, 1); r.r1 = (int) Pair.Y.getAcquire(p); }
        @Actor public void b(Pair p, II_Result r) { Pair.Y.setRelease(p, 1); r.r2 = (int) Pair.X.getAcquire(p); }
    }

    @JCStressTest
    public static class FencedStoreBuffering extends Interleavings {
        @Actor public void a(Pair p, II_Result r) { p.x = 1; VarHandle.fullFence(); r.r1 = p.y; }
        @Actor public void b(Pair p, II_Result r) { p.y = 1; VarHandle.fullFence(); r.r2 = p.x; }
    }

    @JCStressTest
    @Outcome(id = {"0, 0", "0, 1", "1, 1"}, expect = ACCEPTABLE)
    public static class OpaqueCoherence {
        @Actor public void a(Pair p) { Pair.X.setOpaque(p, 1); }
        @Actor public void b(Pair p, II_Result r) { r.r1 = (int) Pair.X.getOpaque(p); r.r2 = (int) Pair.X.getOpaque(p); }
    }

    @JCStressTest
    @Outcome(id = {"1", "2"}, expect = ACCEPTABLE)
    public static class LostUpdate {
        @Actor public void a(Pair p) { p.x++; }
        @Actor public void b(Pair p) { p.x++; }
        @Arbiter public void total(Pair p, I_Result r) { r.r1 = p.x; }
    }

    @JCStressTest @State
    @Outcome(id = "-3, 1", expect = ACCEPTABLE)
    public static class NarrowUpdates {
        static final VarHandle BYTES = MethodHandles.arrayElementVarHandle(byte[].class);
        final byte[] bytes = new byte[2];
        @Actor public void a() { BYTES.getAndAdd(bytes, 0, (byte) -1); bytes[1] = 1; }
        @Actor public void b() { BYTES.getAndAddRelease(bytes, 0, (byte) -2); }
        @Arbiter public void total(II_Result r) { r.r1 = bytes[0]; r.r2 = bytes[1]; }
    }

    @Outcome(id = {"1, 2", "2, 1"}, expect = ACCEPTABLE)
    public static class Turns {}

    @JCStressTest @State
    public static class AtomicLoop extends Turns {
        final AtomicInteger n = new AtomicInteger();
        @Actor public void a(II_Result r) { r.r1 = n.updateAndGet(i -> i + 1); }
        @Actor public void b(II_Result r) { r.r2 = n.incrementAndGet(); }
    }

    @JCStressTest @State
    public static class SpinLock extends Turns {
        final AtomicBoolean held = new AtomicBoolean();
        int n;
        int next() {
            while (held.getAndSet(true)) Thread.onSpinWait();
            int mine = ++n;
            held.set(false);
            return mine;
        }
        @Actor public void a(II_Result r) { r.r1 = next(); }
        @Actor public void b(II_Result r) { r.r2 = next(); }
    }

    @JCStressTest @State
    public static class Reentrant extends Turns {
        final Lock lock = new ReentrantLock();
        int n;
        int next() {
            lock.lock();
            try { return ++n; } finally { lock.unlock(); }
        }
        @Actor public void a(II_Result r) { r.r1 = next(); }
        @Actor public void b(II_Result r) { r.r2 = next(); }
    }

    @JCStressTest @State
    public static class MapMerge extends Turns {
        final Map<String, Integer> map = new ConcurrentHashMap<>();
        @Actor public void a(II_Result r) { r.r1 = map.merge("k", 1, Integer::sum); }
        @Actor public void b(II_Result r) { r.r2 = map.merge("k", 1, Integer::sum); }
    }

    @JCStressTest @State
    @Outcome(id = {"[a, b]", "[b, a]"}, expect = ACCEPTABLE)
    public static class LinkedQueue {
        final Queue<String> queue = new ConcurrentLinkedQueue<>();
        @Actor public void a() { queue.add("a"); }
        @Actor public void b() { queue.add("b"); }
        @Arbiter public void all(L_Result r) { r.r1 = queue; }
    }

    @Outcome(id = "42", expect = ACCEPTABLE)
    public static class HandOff {}

    @JCStressTest @State
    public static class Latch extends HandOff {
        final CountDownLatch latch = new CountDownLatch(1);
        int data;
        @Actor public void a(I_Result r) {
            try { latch.await(); r.r1 = data; } catch (InterruptedException e) { r.r1 = -1; }
        }
        @Actor public void b() { data = 42; latch.countDown(); }
    }

    @JCStressTest @State
    public static class StartAndJoin extends HandOff {
        int data;
        @Actor public void a(I_Result r) {
            data = 21;
            Thread child = new Thread(() -> data *= 2);
            child.start();
            try { child.join(); r.r1 = data; } catch (InterruptedException e) { r.r1 = -1; }
        }
    }

    @JCStressTest
    @Outcome(id = {"0", "1"}, expect = ACCEPTABLE)
    public static class StartedThreadRaces {
        @Actor public void a(Pair p, I_Result r) { new Thread(() -> p.x = 1).start(); r.r1 = p.x; }
    }

    @JCStressTest @State
    public static class TimedWait extends HandOff {
        int data;
        @Actor public synchronized void a(I_Result r) {
            try { while (data == 0) wait(10); r.r1 = data; } catch (InterruptedException e) { r.r1 = -1; }
        }
        @Actor public synchronized void b() { data = 42; }
    }

    @JCStressTest @State
    @Outcome(id = {"-1", "4"}, expect = ACCEPTABLE)
    public static class CaughtException {
        String text;
        @Actor public void a() { text = "n" + (System.identityHashCode(this) != 0 ? 100 : 0); }
        @Actor public void b(I_Result r) {
            try { r.r1 = text.length(); } catch (NullPointerException e) { r.r1 = -1; }
        }
    }

    @JCStressTest @State
    @Outcome(id = {"0", "1"}, expect = ACCEPTABLE)
    public static class StaticField {
        static int n;
        @Actor public void a() { n++; }
        @Actor public void b(I_Result r) { r.r1 = n; }
    }

    @Outcome(id = "TERMINATED", expect = ACCEPTABLE)
    public static class Ends {}

    @JCStressTest(Mode.Termination) @State
    public static class VolatileSpin extends Ends {
        volatile boolean stop;
        @Actor public void a() { while (!stop) {} }
        @Signal public void b() { stop = true; }
    }

    @JCStressTest(Mode.Termination) @State
    public static class LockedSpin extends Ends {
        boolean stop;
        synchronized boolean stopped() { return stop; }
        @Actor public void a() { while (!stopped()) {} }
        @Signal public synchronized void b() { stop = true; }
    }

    @JCStressTest(Mode.Termination) @State @JCStressMeta(Ends.class)
    @Outcome(id = "STALE", expect = ACCEPTABLE_INTERESTING)
    public static class PlainSpin {
        boolean stop;
        @Actor public void a() { while (!stop) {} }
        @Signal public void b() { stop = true; }
    }

    @JCStressTest(Mode.Termination) @State
    @Outcome(id = {"STALE", "TERMINATED"}, expect = ACCEPTABLE)
    public static class LostNotification {
        @Actor public synchronized void a() throws InterruptedException { wait(); }
        @Signal public synchronized void b() { notify(); }
    }

    @JCStressTest(Mode.Termination) @State
    @Outcome(id = "ERROR", expect = ACCEPTABLE)
    public static class InterruptedWait {
        volatile Thread waiter;
        @Actor public synchronized void a() throws InterruptedException { waiter = Thread.currentThread(); wait(); }
        @Signal public void b() { while (waiter == null) {} waiter.interrupt(); }
    }
}
