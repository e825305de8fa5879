package surface;

import static org.openjdk.jcstress.annotations.Expect.*;

import java.util.concurrent.*;
import java.util.concurrent.locks.*;
import org.openjdk.jcstress.annotations.*;
import org.openjdk.jcstress.infra.results.*;

/** Tests over a ReentrantLock, whose queue a search leaves out until a program could tell. The argument of main names a small program. */
public class Gates {
    @Outcome(expect = ACCEPTABLE)
    public static class Locked {
        final ReentrantLock lock = new ReentrantLock();
        int data;

        int under(Library.Step step) {
            lock.lock();
            try { return Library.sure(step); } finally { lock.unlock(); }
        }
    }

    @JCStressTest @State
    public static class Polled extends Locked {
        @Actor public void a(I_Result r) { for (Library.Step read = () -> data; (r.r1 = under(read)) == 0; ) { } }
        @Actor public void b() { under(() -> data = 42); }
    }

    @JCStressTest @State
    public static class ThreeThroughTwoSlots extends Locked {
        final BlockingQueue<Integer> queue = new ArrayBlockingQueue<>(2);
        @Actor public void a() { Library.sure(() -> { for (int i = 1; i <= 3; i++) queue.put(i); return 0; }); }
        @Actor public void b(I_Result r) { r.r1 = Library.sure(() -> 100 * queue.take() + 10 * queue.take() + queue.take()); }
    }

    @JCStressTest @State
    public static class Reentered extends Locked {
        @Actor public void a() { if (lock.tryLock()) { under(() -> ++data); lock.unlock(); } }
        @Actor public void b(I_Result r) { r.r1 = under(() -> under(() -> data)); }
    }

    @JCStressTest @State
    public static class HeldBeforeAwait extends Locked {
        final Condition never = lock.newCondition();
        @Actor public void a() throws InterruptedException { lock.lock(); never.awaitNanos(1); }
        @Actor public void b(II_Result r) { r.r1 = lock.isLocked() ? 1 : 0; r.r2 = lock.isLocked() ? 1 : 0; }
    }

    @JCStressTest @State
    public static class QueueSeen extends Locked {
        @Actor public void a() { under(() -> 0); }
        @Actor public void b(I_Result r) { r.r1 = under(lock::getQueueLength); }
    }

    @JCStressTest @State
    public static class BlockerSeen extends Locked {
        volatile Thread other;
        @Actor public void a() { other = Thread.currentThread(); under(() -> 0); }
        @Actor public void b(I_Result r) { r.r1 = under(() -> other == null || LockSupport.getBlocker(other) == null ? 0 : 1); }
    }

    /** The holder never lets go, so only the interrupt ends the wait. */
    @JCStressTest @State
    public static class InterruptedInQueue extends Locked {
        volatile Thread other;
        volatile boolean held;
        @Actor public void a(I_Result r) {
            other = Thread.currentThread();
            while (!held) { }
            try { lock.lockInterruptibly(); } catch (InterruptedException e) { r.r1 = 1; }
        }
        @Actor public void b() { lock.lock(); held = true; while (other == null) { } other.interrupt(); }
    }

    /** The wait in the queue may use up the permit, and the park then never ends. */
    @JCStressTest @State
    public static class PermitLost extends Locked {
        @Actor public void a() { LockSupport.unpark(Thread.currentThread()); under(() -> 0); LockSupport.park(); }
        @Actor public void b(I_Result r) { under(() -> 0); }
    }

    public static void main(String[] args) throws Exception {
        Locked first = new Locked(), second = new Locked();
        if (args[0].equals("poll")) {
            new Thread(() -> first.under(() -> first.data = 1)).start();
            for (Library.Step read = () -> first.data; first.under(read) == 0; ) { }
        } else {
            new Thread(() -> first.under(() -> second.under(() -> 0)), "other").start();
            second.under(() -> first.under(() -> 0));
        }
    }
}
