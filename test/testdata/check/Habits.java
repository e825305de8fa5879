// expect: clean
// Correct habits that tempt a false alarm. The argument picks one; with none, all run.
import java.nio.ByteBuffer;
import java.time.*;
import java.time.format.DateTimeFormatter;
import java.util.*;
import java.util.concurrent.*;
import java.util.concurrent.atomic.*;
import java.util.concurrent.locks.*;
import java.util.regex.Pattern;
import java.util.stream.*;

public class Habits {
    enum Tone { LOW, HIGH }
    record Pair(int a, String b) { }
    static final class Box { int value; }
    interface Habit { void run() throws Exception; }

    static int runs;
    static volatile boolean flag;

    static void check(boolean holds) {
        if (!holds) throw new AssertionError();
    }

    static void together(Habit... parts) throws InterruptedException {
        List<Thread> threads = new ArrayList<>();
        for (Habit part : parts) {
            threads.add(new Thread(() -> {
                try { part.run(); } catch (Exception e) { throw new AssertionError(e); }
            }));
        }
        threads.forEach(Thread::start);
        for (Thread thread : threads) thread.join();
    }

    static void twice(Habit part) throws InterruptedException { together(part, part); }

    static void skipList() throws Exception {
        var map = new ConcurrentSkipListMap<Integer, Box>();
        together(() -> { for (int i = 0; i < 3; i++) { Box b = new Box(); b.value = 7; map.put(i, b); } },
                 () -> { for (Box b : map.values()) check(b.value == 7); map.pollFirstEntry(); });
    }

    static void collections() throws Exception {
        var list = new CopyOnWriteArrayList<Box>();
        var deque = new ConcurrentLinkedDeque<Box>();
        var map = new ConcurrentHashMap<Integer, Box>(1);
        var adder = new LongAdder();
        var guarded = Collections.synchronizedList(new ArrayList<Integer>());
        twice(() -> {
            Box b = new Box(); b.value = 1;
            list.add(b); deque.push(b); adder.increment(); guarded.add(1);
            for (int i = 0; i < 4; i++) check(map.computeIfAbsent(i, k -> b).value == 1);
            check(deque.pollLast().value == 1 && list.get(0).value == 1);
        });
        check(adder.sum() == 2);
    }

    static void synchronizers() throws Exception {
        var barrier = new CyclicBarrier(2);
        var phaser = new Phaser(2);
        var exchanger = new Exchanger<Box>();
        var latch = new CountDownLatch(2);
        twice(() -> {
            Box b = new Box(); b.value = 3;
            barrier.await(); phaser.arriveAndAwaitAdvance();
            check(exchanger.exchange(b).value == 3);
            latch.countDown();
            check(latch.await(5, TimeUnit.SECONDS));
        });
    }

    static void stamps() throws Exception {
        var lock = new StampedLock();
        Box x = new Box(), y = new Box();
        together(() -> { long s = lock.writeLock(); x.value++; y.value++; lock.unlockWrite(s); },
                 () -> { long s = lock.tryOptimisticRead(); int d = x.value - y.value; check(!lock.validate(s) || d == 0); });
    }

    static void spins() throws Exception {
        Box b = new Box();
        together(() -> { while (!flag) Thread.onSpinWait(); check(b.value == 1); },
                 () -> { while (!flag) Thread.sleep(10); },
                 () -> { Thread.sleep(60_000); b.value = 1; flag = true; });
    }

    static void longLoop() throws Exception {
        var count = new AtomicInteger();
        together(() -> { for (int i = 0; i < 6000; i++) check(count.get() >= 0); }, count::incrementAndGet);
    }

    static void immutables() throws Exception {
        var pattern = Pattern.compile("(\\w+)-(\\d+)");
        var map = new HashMap<>(Map.of("a", 1));
        var pair = new Pair(1, "b");
        var format = DateTimeFormatter.ofPattern("yyyy-MM-dd");
        var random = new Random(1);
        twice(() -> {
            check(pattern.matcher("ab-1").matches() && map.keySet().size() == map.values().size());
            check(pair.equals(new Pair(1, "b")) && Tone.valueOf("LOW") == Tone.LOW && EnumSet.allOf(Tone.class).contains(Tone.HIGH));
            check(format.format(LocalDate.of(2000, 1, 2)).equals("2000-01-02") && String.format("%d", 5).equals("5"));
            check(random.nextInt(5) + ThreadLocalRandom.current().nextInt(5) < 10 && ByteBuffer.allocate(8).putLong(5).getLong(0) == 5);
        });
    }

    static void streams() {
        check(IntStream.range(0, 8).parallel().boxed().collect(Collectors.toList()).size() == 8);
        check(Stream.of(3, 1, 2, 4).parallel().sorted().filter(i -> i > 1).findFirst().get() == 2);
    }

    static void timers() throws Exception {
        var done = new CompletableFuture<Box>();
        new Timer().schedule(new TimerTask() { public void run() { done.complete(new Box()); } }, 100);
        check(done.orTimeout(1, TimeUnit.HOURS).get().value == 0);
        check(Executors.newFixedThreadPool(1).submit(() -> 1).get(2, TimeUnit.SECONDS) == 1); // never shut down
    }

    static void states() throws Exception {
        Thread sleeper = new Thread(() -> { try { Thread.sleep(Long.MAX_VALUE); } catch (InterruptedException e) { } });
        sleeper.start();
        while (sleeper.getState() != Thread.State.TIMED_WAITING) Thread.yield();
        sleeper.interrupt();
        sleeper.join();
    }

    static void manyThreads() throws Exception {
        Box b = new Box();
        for (int i = 0; i < 40; i++) together(() -> b.value++);
        check(b.value == 40);
    }

    /** Polls for a thread that has much to do, and gives it a second. */
    static void guardedPoll() throws Exception {
        AtomicInteger done = new AtomicInteger();
        new Thread(() -> { while (done.incrementAndGet() < 10_000) { } }).start();
        for (long end = System.nanoTime() + 1_000_000_000L; ; check(System.nanoTime() < end)) {
            if (done.getAndAdd(0) == 10_000) return;
        }
    }

    /** Two threads spin until a long sleep ends, and then take nearly all the actions that there are. */
    static void spinBeforeLongWork() throws Exception {
        AtomicInteger work = new AtomicInteger();
        new Thread(() -> { LockSupport.parkNanos(2_000_000_000L); flag = true; }).start();
        twice(() -> {
            while (!flag) synchronized (work) { }
            for (int i = 0; i < 28_000; i++) work.incrementAndGet();
        });
    }

    public static void main(String[] args) throws Exception {
        check(++runs == 1 && System.setProperty("habits", "seen") == null);
        String all = "skipList collections synchronizers stamps spins longLoop immutables streams timers states manyThreads";
        for (String name : args.length > 0 ? args : all.split(" ")) Habits.class.getDeclaredMethod(name).invoke(null);
    }
}
