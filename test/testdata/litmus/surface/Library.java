package surface;

import static org.openjdk.jcstress.annotations.Expect.*;

import java.util.*;
import java.util.concurrent.*;
import java.util.concurrent.atomic.*;
import java.util.concurrent.locks.*;
import org.openjdk.jcstress.annotations.*;
import org.openjdk.jcstress.infra.results.*;

/** Tests over java.util.concurrent. Each lists exactly its outcomes. */
public class Library {
    interface Step { int take() throws Exception; }

    static int sure(Step step) {
        try { return step.take(); } catch (Exception e) { throw new IllegalStateException(e); }
    }

    @Outcome(id = "42", expect = ACCEPTABLE)
    public static class HandOff { int data; }

    @JCStressTest @State
    public static class ArrayQueue extends HandOff {
        final BlockingQueue<Integer> queue = new ArrayBlockingQueue<>(1);
        @Actor public void a(I_Result r) { r.r1 = sure(() -> queue.take() + data); }
        @Actor public void b() { data = 40; queue.add(2); }
    }

    @JCStressTest @State
    public static class LinkedQueue extends HandOff {
        final BlockingQueue<Integer> queue = new LinkedBlockingQueue<>();
        @Actor public void a(I_Result r) { r.r1 = sure(() -> queue.take() + data); }
        @Actor public void b() { data = 40; queue.add(2); }
    }

    @JCStressTest @State
    public static class PolledQueue extends HandOff {
        final Queue<Integer> queue = new ConcurrentLinkedQueue<>();
        @Actor public void a(I_Result r) { Integer got; while ((got = queue.poll()) == null) Thread.yield(); r.r1 = got + data; }
        @Actor public void b() { data = 40; queue.add(2); }
    }

    @JCStressTest @State
    public static class PolledUnderSpinLock extends HandOff {
        final AtomicBoolean held = new AtomicBoolean();
        void lock() { while (!held.compareAndSet(false, true)) Thread.onSpinWait(); }
        @Actor public void a(I_Result r) { do { lock(); r.r1 = data; held.set(false); } while (r.r1 == 0); }
        @Actor public void b() { lock(); data = 42; held.set(false); }
    }

    @JCStressTest @State
    public static class Permits extends HandOff {
        final Semaphore permits = new Semaphore(0);
        @Actor public void a(I_Result r) { permits.acquireUninterruptibly(); r.r1 = data; }
        @Actor public void b() { data = 42; permits.release(); }
    }

    @JCStressTest @State
    public static class Promise extends HandOff {
        final CompletableFuture<Integer> promise = new CompletableFuture<>();
        @Actor public void a(I_Result r) { r.r1 = promise.thenApply(n -> n + data).join(); }
        @Actor public void b() { data = 40; promise.complete(2); }
    }

    @JCStressTest @State
    public static class Asynchronous extends HandOff {
        @Actor public void a(I_Result r) { data = 40; r.r1 = CompletableFuture.supplyAsync(() -> data + 2, task -> new Thread(task).start()).join(); }
    }

    @JCStressTest @State
    public static class Pool extends HandOff {
        @Actor public void a(I_Result r) {
            ExecutorService pool = Executors.newSingleThreadExecutor();
            data = 40;
            r.r1 = sure(() -> pool.submit(() -> data + 2).get());
        }
    }

    @JCStressTest @State
    public static class Task extends HandOff {
        final FutureTask<Integer> task = new FutureTask<>(() -> data = 21);
        @Actor public void a(I_Result r) { r.r1 = sure(() -> task.get() + data); }
        @Actor public void b() { task.run(); }
    }

    @JCStressTest @State
    public static class Barrier extends HandOff {
        final CyclicBarrier barrier = new CyclicBarrier(2);
        @Actor public void a(I_Result r) { sure(barrier::await); r.r1 = data; }
        @Actor public void b() { data = 42; sure(barrier::await); }
    }

    @JCStressTest @State
    public static class Rendezvous extends HandOff {
        final BlockingQueue<Integer> queue = new SynchronousQueue<>();
        @Actor public void a(I_Result r) { r.r1 = sure(() -> queue.take() + data); }
        @Actor public void b() { data = 40; sure(() -> { queue.put(2); return 0; }); }
    }

    @JCStressTest @State
    public static class Phases extends HandOff {
        final Phaser phaser = new Phaser(2);
        @Actor public void a(I_Result r) { phaser.arriveAndAwaitAdvance(); r.r1 = data; }
        @Actor public void b() { data = 42; phaser.arrive(); }
    }

    @JCStressTest @State
    @Outcome(id = {"-1", "42"}, expect = ACCEPTABLE)
    public static class TimedLatch {
        final CountDownLatch latch = new CountDownLatch(1);
        int data;
        @Actor public void a(I_Result r) { r.r1 = sure(() -> latch.await(1, TimeUnit.MINUTES) ? data : -1); }
        @Actor public void b() { data = 42; latch.countDown(); }
    }

    @Outcome(id = {"0, 0", "1, 1"}, expect = ACCEPTABLE)
    public static class Together { int x, y; }

    @JCStressTest @State
    public static class ReadWrite extends Together {
        final ReadWriteLock lock = new ReentrantReadWriteLock();
        @Actor public void a() { lock.writeLock().lock(); x = y = 1; lock.writeLock().unlock(); }
        @Actor public void b(II_Result r) { lock.readLock().lock(); r.r1 = x; r.r2 = y; lock.readLock().unlock(); }
    }

    @JCStressTest @State
    public static class Stamps extends Together {
        final StampedLock lock = new StampedLock();
        @Actor public void a() { long stamp = lock.writeLock(); x = y = 1; lock.unlockWrite(stamp); }
        @Actor public void b(II_Result r) {
            long stamp = lock.tryOptimisticRead();
            int first = x, second = y;
            if (lock.validate(stamp)) { r.r1 = first; r.r2 = second; }
        }
    }

    @Outcome(id = {"1, 1", "2, 2"}, expect = ACCEPTABLE)
    public static class OneWins {}

    @JCStressTest @State
    public static class Computed extends OneWins {
        final Map<String, Integer> map = new ConcurrentHashMap<>();
        @Actor public void a(II_Result r) { r.r1 = map.computeIfAbsent("k", k -> 1); }
        @Actor public void b(II_Result r) { r.r2 = map.computeIfAbsent("k", k -> 2); }
    }

    @JCStressTest @State
    public static class SkipList extends HandOff {
        final Map<String, Integer> map = new ConcurrentSkipListMap<>();
        @Actor public void a(I_Result r) { Integer got = map.get("k"); r.r1 = got == null ? 42 : got + data; }
        @Actor public void b() { data = 40; map.put("k", 2); }
    }

    @Outcome(id = "6", expect = ACCEPTABLE)
    public static class Sum { int sum; }

    @JCStressTest @State
    public static class Adder extends Sum {
        final LongAdder adder = new LongAdder();
        @Actor public void a() { adder.add(2); }
        @Actor public void b() { adder.add(4); }
        @Arbiter public void total(I_Result r) { r.r1 = adder.intValue(); }
    }

    @JCStressTest @State
    public static class Buffer extends Sum {
        int slot;
        @Actor public synchronized void a() { for (int i = 1; i <= 3; i++) { while (slot != 0) sure(this::rest); slot = i; notifyAll(); } }
        @Actor public synchronized void b(I_Result r) { for (int i = 0; i < 3; i++) { while (slot == 0) sure(this::rest); r.r1 += slot; slot = 0; notifyAll(); } }
        int rest() throws InterruptedException { wait(); return 0; }
    }

    @JCStressTest @State
    public static class ThreeLockers extends Sum {
        final Lock lock = new ReentrantLock();
        void add(int n) { lock.lock(); sum += n; lock.unlock(); }
        @Actor public void a() { add(1); }
        @Actor public void b() { add(2); }
        @Actor public void c() { add(3); }
        @Arbiter public void total(I_Result r) { r.r1 = sum; }
    }
}
