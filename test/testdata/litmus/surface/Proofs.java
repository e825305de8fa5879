package surface;

import java.util.concurrent.*;
import java.util.concurrent.atomic.*;
import java.util.concurrent.locks.*;

/** Small programs for an exhaustive check. The argument names one. */
public class Proofs {
    interface Task { void run() throws Exception; }

    static class Pair implements Cloneable {
        int a, b;
        Object copy() throws Exception { return clone(); }
    }

    static final Object monitor = new Object();
    static volatile boolean flag, other;
    static volatile int count;
    static int guarded;

    static Thread start(boolean daemon, Task task) {
        Thread thread = new Thread(() -> {
            try { task.run(); } catch (Exception e) { throw new IllegalStateException(e); }
        });
        thread.setDaemon(daemon);
        thread.start();
        return thread;
    }

    static Thread start(Task task) { return start(false, task); }

    static String unheardOf() { return new String(new char[] {'q', 'z'}); }

    static void announce() { synchronized (monitor) { guarded = 1; monitor.notify(); } }

    public static void main(String[] args) throws Exception {
        switch (args[0]) {
            case "spin" -> { start(() -> flag = true); while (!flag) Thread.onSpinWait(); }
            case "spinForEver" -> { start(() -> other = true); while (!flag) Thread.onSpinWait(); }
            case "countedSpin" -> { start(() -> flag = true); for (int turns = 1; !flag; turns++) guarded = turns; }
            case "poll" -> { start(() -> { Thread.sleep(500); flag = true; }); while (!flag) Thread.sleep(10); }
            case "slowPoll" -> { start(() -> { Thread.sleep(2500); flag = true; }); while (!flag) Thread.sleep(2000); }
            case "shortSleep" -> { start(() -> flag = true); Thread.sleep(100); assert flag; }
            case "longSleep" -> { start(() -> flag = true); Thread.sleep(1000); assert flag; }
            case "spinOverLongSleep" -> { start(() -> { Thread.sleep(5000); flag = true; }); while (!flag) {} assert other; }
            case "shortTimeOut", "longTimeOut" -> {
                CountDownLatch done = new CountDownLatch(1);
                start(done::countDown);
                assert done.await(args[0].equals("shortTimeOut") ? 50 : 1000, TimeUnit.MILLISECONDS);
            }
            case "waitInLoop" -> { start(Proofs::announce); synchronized (monitor) { while (guarded == 0) monitor.wait(); } }
            case "waitOnce" -> { start(Proofs::announce); synchronized (monitor) { if (guarded == 0) monitor.wait(); assert guarded == 1; } }
            case "parkOnce" -> { Thread main = Thread.currentThread(); start(() -> { flag = true; LockSupport.unpark(main); }); LockSupport.park(); assert flag; }
            case "notifyOneOfTwo" -> {
                for (int i = 0; i < 2; i++) start(() -> { synchronized (monitor) { while (guarded == 0) monitor.wait(); } });
                announce();
            }
            case "interruptedSleep" -> {
                Thread sleeper = start(() -> { try { Thread.sleep(60_000); assert false; } catch (InterruptedException expected) {} });
                sleeper.interrupt();
            }
            case "flicker" -> {
                start(() -> { while (!flag) { count = 1; count = 0; } });
                int seen = count + count * 2 + count * 4;
                flag = true;
                assert seen != 5;
            }
            case "guardedFlicker" -> {
                Thread looper = start(() -> { while (!flag) { synchronized (monitor) { guarded = 1; } synchronized (monitor) { guarded = 0; } } });
                int seen;
                synchronized (monitor) { seen = guarded; }
                flag = true;
                looper.join();
                assert seen == 0;
            }
            case "clone" -> { Pair pair = new Pair(); start(() -> pair.a = pair.b = 1); pair.copy(); }
            case "reflectedElement" -> { int[] array = {0}; start(() -> array[0] = 1); java.lang.reflect.Array.getInt(array, 0); }
            case "checksum" -> { byte[] bytes = {0}; start(() -> bytes[0] = 1); new java.util.zip.CRC32().update(bytes); }
            case "wideElement" -> { var buffer = java.nio.ByteBuffer.allocate(4); start(() -> buffer.putInt(0, 1)); buffer.getInt(0); }
            case "clearedReference" -> { var reference = new java.lang.ref.WeakReference<>(monitor); start(reference::clear); assert reference.get() != null; }
            case "internsOwn" -> { String own = unheardOf(); assert own.intern() == own && unheardOf().intern() == own; }
            case "internsAnother" -> { String own = unheardOf(); assert own.intern() != own; }
            case "internsFirst" -> { start(() -> unheardOf().intern()); String own = unheardOf(); assert own.intern() == own; }
            case "internsLast" -> { start(() -> unheardOf().intern()); String own = unheardOf(); assert own.intern() != own; }
            case "internedLock" -> {
                Task add = () -> { synchronized (unheardOf().intern()) { guarded += unheardOf().intern().charAt(1); } };
                start(add);
                add.run();
            }
            case "threadCount" -> { start(() -> { }); Thread.activeCount(); }
            case "stack" -> start(() -> { }).getStackTrace();
            case "idleDaemon" -> start(true, () -> { while (true) Thread.sleep(10); });
            case "failingDaemon" -> start(true, () -> { assert flag; });
            case "exit" -> { start(() -> { while (!flag) LockSupport.park(); }); System.exit(0); }
            case "failBeforeExit" -> { start(() -> { assert flag; }); flag = true; System.exit(0); }
            case "tryLock" -> {
                Lock lock = new ReentrantLock();
                start(() -> { lock.lock(); lock.unlock(); });
                assert lock.tryLock();
                lock.unlock();
            }
            case "pool" -> {
                ExecutorService pool = Executors.newSingleThreadExecutor();
                guarded = 1;
                assert pool.submit(() -> guarded + 1).get() == 2;
            }
            case "clock" -> { start(() -> flag = true); count = (int) System.nanoTime(); }
            case "state" -> { Thread parked = start(true, () -> { while (true) LockSupport.park(); }); while (parked.getState() != Thread.State.WAITING) {} }
            case "many" -> {
                AtomicInteger sum = new AtomicInteger();
                Task add = () -> { for (int i = 0; i < 7; i++) sum.incrementAndGet(); };
                Thread adder = start(add);
                add.run();
                adder.join();
                assert sum.get() == 14;
            }
            default -> throw new IllegalArgumentException(args[0]);
        }
    }
}
