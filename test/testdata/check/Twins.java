// Pairs of programs over the class library. The first argument names a method, and a second one turns its bug on.
// A method's "finds" line lists what the bug leads to. One without such a line has no bug.
import java.io.*;
import java.lang.invoke.*;
import java.lang.reflect.Proxy;
import java.math.*;
import java.nio.ByteBuffer;
import java.text.*;
import java.time.*;
import java.util.*;
import java.util.concurrent.*;
import java.util.concurrent.atomic.*;
import java.util.concurrent.locks.*;
import java.util.function.*;
import java.util.logging.*;
import java.util.stream.*;

public class Twins {
    static final class Box { int value; Box() { } Box(int value) { this.value = value; } }
    interface Part { void run() throws Exception; }

    static boolean bug;

    static void check(boolean holds) {
        if (!holds) throw new AssertionError();
    }

    static Runnable unchecked(Part part) {
        return () -> {
            try { part.run(); } catch (Exception e) { throw new AssertionError(e); }
        };
    }

    static void together(Part... parts) throws InterruptedException {
        List<Thread> threads = new ArrayList<>();
        for (Part part : parts) threads.add(new Thread(unchecked(part)));
        threads.forEach(Thread::start);
        for (Thread thread : threads) thread.join();
    }

    static void twice(Part part) throws InterruptedException { together(part, part); }

    /** Runs the part under a lock, unless the bug is on. */
    static Part guarded(Part part) {
        return bug ? part : () -> { synchronized (Twins.class) { part.run(); } };
    }

    // finds: deadlock
    static void starvedPool() throws Exception {
        ExecutorService pool = Executors.newFixedThreadPool(bug ? 2 : 3);
        Callable<Integer> outer = () -> pool.submit(() -> 1).get();
        for (Future<Integer> result : pool.invokeAll(List.of(outer, outer))) check(result.get() == 1);
        pool.shutdown();
    }

    // finds: race exception
    static void unawaitedPool() throws Exception {
        ExecutorService pool = Executors.newCachedThreadPool();
        Box a = new Box(), b = new Box();
        pool.execute(() -> a.value = 1);
        pool.execute(() -> b.value = 1);
        pool.shutdown();
        if (!bug) check(pool.awaitTermination(1, TimeUnit.MINUTES));
        check(a.value + b.value == 2);
    }

    // finds: race exception
    static void forkJoinSum() {
        Box total = new Box();
        class Sum extends RecursiveTask<Integer> {
            final int from, to;
            Sum(int from, int to) { this.from = from; this.to = to; }
            protected Integer compute() {
                if (to - from == 1) return bug ? total.value += from : from;
                Sum left = new Sum(from, (from + to) / 2);
                left.fork();
                return new Sum((from + to) / 2, to).compute() + left.join();
            }
        }
        int sum = new ForkJoinPool(2).invoke(new Sum(1, 5));
        check((bug ? total.value : sum) == 10);
    }

    // finds: race exception
    static void parallelForEach() {
        List<Integer> list = bug ? new ArrayList<>() : new Vector<>();
        IntStream.range(0, 4).parallel().forEach(list::add);
        check(list.size() == 4);
    }

    static void parallelCollectors() {
        List<Integer> numbers = List.of(5, 3, 1, 4, 2, 3);
        check(numbers.parallelStream().collect(Collectors.groupingByConcurrent(i -> i % 2, Collectors.counting())).get(1) == 4);
        check(numbers.parallelStream().distinct().map(String::valueOf).collect(Collectors.joining()).equals("53142"));
        List<Integer> ordered = new ArrayList<>();
        numbers.parallelStream().forEachOrdered(ordered::add);
        check(ordered.equals(numbers) && numbers.parallelStream().anyMatch(i -> i == 4));
    }

    static void parallelSlices() {
        List<Integer> numbers = List.of(5, 3, 1, 4, 2, 3);
        check(numbers.parallelStream().filter(i -> i > 1).skip(1).limit(2).toList().equals(List.of(3, 4)));
        check(numbers.parallelStream().takeWhile(i -> i > 2).count() == 2 && numbers.parallelStream().dropWhile(i -> i > 2).count() == 4);
        check(numbers.parallelStream().unordered().filter(i -> i > 1).limit(2).count() == 2);
        check(numbers.parallelStream().flatMap(i -> Stream.of(i, i)).toArray().length == 12);
    }

    static void parallelArrays() {
        int[] cells = new int[40];
        Arrays.parallelSetAll(cells, i -> 1);
        Arrays.parallelPrefix(cells, Integer::sum);
        var map = new ConcurrentHashMap<>(Map.of(1, new Box(1), 2, new Box(2), 3, new Box(3)));
        check(cells[39] == 40 && map.reduceValuesToInt(1, box -> box.value, 0, Integer::sum) == 6);
    }

    // finds: race exception
    static void anyOfFutures() {
        Box a = new Box(), b = new Box();
        CompletableFuture<?>[] both = {CompletableFuture.runAsync(() -> a.value = 1), CompletableFuture.runAsync(() -> b.value = 1)};
        (bug ? CompletableFuture.anyOf(both) : CompletableFuture.allOf(both)).join();
        check(a.value + b.value == 2);
    }

    static void failingFutures() throws Exception {
        CompletableFuture<Integer> failed = CompletableFuture.supplyAsync(() -> { throw new IllegalStateException("no"); });
        twice(() -> check(failed.handleAsync((value, e) -> e.getCause().getMessage()).get().equals("no")));
        check(new CompletableFuture<Integer>().completeOnTimeout(1, 5, TimeUnit.SECONDS).join() == 1);
        ForkJoinTask<?> task = ForkJoinPool.commonPool().submit(() -> check(false));
        twice(() -> { try { task.get(); } catch (ExecutionException e) { e.printStackTrace(); } });
    }

    // finds: race exception
    static void phaserRounds() throws Exception {
        Phaser phaser = new Phaser(2);
        Box box = new Box();
        together(() -> { box.value = 1; phaser.arriveAndDeregister(); },
                 () -> { if (bug) phaser.arrive(); else phaser.arriveAndAwaitAdvance(); check(box.value == 1); });
    }

    // finds: race exception
    static void exchangedBuffer() throws Exception {
        Exchanger<Box> exchanger = new Exchanger<>();
        together(() -> { Box mine = new Box(1), theirs = exchanger.exchange(mine); (bug ? mine : theirs).value = 2; },
                 () -> check(exchanger.exchange(new Box()).value == 1));
    }

    // finds: exception
    static void unvalidatedStamp() throws Exception {
        StampedLock lock = new StampedLock();
        Box x = new Box(), y = new Box();
        together(() -> { long stamp = lock.writeLock(); x.value++; y.value++; lock.unlockWrite(stamp); }, () -> {
            long stamp = lock.tryOptimisticRead();
            int difference = x.value - y.value;
            if (!bug && !lock.validate(stamp)) {
                stamp = lock.readLock();
                difference = x.value - y.value;
                lock.unlockRead(stamp);
            }
            check(difference == 0);
        });
    }

    // finds: race exception
    static void writeUnderReadLock() throws Exception {
        ReadWriteLock locks = new ReentrantReadWriteLock();
        Lock lock = bug ? locks.readLock() : locks.writeLock();
        Box box = new Box();
        twice(() -> { lock.lock(); box.value++; lock.unlock(); });
        check(box.value == 2);
    }

    // finds: deadlock
    static void upgradedReadLock() throws Exception {
        ReadWriteLock locks = new ReentrantReadWriteLock();
        AtomicBoolean stale = new AtomicBoolean();
        together(() -> stale.set(true), () -> {
            locks.readLock().lock();
            boolean refresh = stale.get();
            if (!bug || !refresh) locks.readLock().unlock();
            if (refresh) { locks.writeLock().lock(); locks.writeLock().unlock(); }
        });
    }

    // finds: exception
    static void skipListPoll() throws Exception {
        var map = new ConcurrentSkipListMap<>(Map.of(1, new Box(1), 2, new Box(2)));
        twice(() -> check((bug ? map.remove(map.firstKey()) : map.pollFirstEntry().getValue()).value > 0));
    }

    // finds: exception
    static void adderAsLimit() throws Exception {
        LongAdder admitted = new LongAdder();
        twice(guarded(() -> { if (admitted.sum() < 1) admitted.increment(); }));
        check(admitted.sum() == 1);
    }

    // finds: exception
    static void indexedListeners() throws Exception {
        List<Box> listeners = new CopyOnWriteArrayList<>(List.of(new Box(1), new Box(1)));
        together(() -> listeners.remove(0), () -> {
            if (bug) for (int i = 0; i < listeners.size(); i++) check(listeners.get(i).value == 1);
            else for (Box box : listeners) check(box.value == 1);
        });
    }

    // finds: race exception
    static void iteratedSynchronizedList() throws Exception {
        List<Integer> list = Collections.synchronizedList(new ArrayList<>(List.of(1, 2)));
        together(() -> list.add(3), () -> { synchronized (bug ? new Object() : list) { for (int i : list) check(i > 0); } });
    }

    // finds: race exception
    static void timerTicks() throws Exception {
        Timer timer = new Timer();
        Box ticks = new Box();
        CountDownLatch done = new CountDownLatch(2);
        timer.scheduleAtFixedRate(new TimerTask() {
            public void run() {
                if (bug) done.countDown();
                if (++ticks.value == 2) cancel();
                if (!bug) done.countDown();
            }
        }, 0, 1000);
        done.await();
        check(ticks.value == 2);
        timer.cancel();
    }

    // finds: exception
    static void selfCancellingTask() throws Exception {
        ScheduledExecutorService pool = Executors.newScheduledThreadPool(2);
        CompletableFuture<Future<?>> handle = new CompletableFuture<>();
        CompletableFuture<Boolean> knewItself = new CompletableFuture<>();
        handle.complete(pool.scheduleWithFixedDelay(() -> knewItself.complete((bug ? handle.getNow(null) : handle.join()) != null), 10, 10, TimeUnit.MILLISECONDS));
        check(knewItself.get());
        pool.shutdownNow();
    }

    static void heartbeat() throws Exception {
        ScheduledExecutorService pool = Executors.newSingleThreadScheduledExecutor();
        AtomicInteger beats = new AtomicInteger();
        pool.scheduleAtFixedRate(beats::incrementAndGet, 0, 100, TimeUnit.MILLISECONDS);
        long deadline = System.currentTimeMillis() + 10_000;
        while (beats.get() < 3) { check(System.currentTimeMillis() < deadline); Thread.sleep(50); }
        pool.shutdown();
        check(pool.awaitTermination(5, TimeUnit.SECONDS));
    }

    static final class Ping { static final Box BOX = new Box(Pong.base() + 1); static int base() { return 1; } }
    static final class Pong { static final Box BOX = new Box(bug ? Ping.base() + 1 : 2); static int base() { return 1; } }

    // finds: deadlock
    static void initialiserCycle() throws Exception {
        together(() -> check(Ping.BOX.value == 2), () -> check(Class.forName("Twins$Pong") != null && Pong.BOX.value == 2));
    }

    static final class Table {
        static final int SUM = (bug ? IntStream.range(0, 4).parallel() : IntStream.range(0, 4)).map(i -> i * i).sum();
    }

    // finds: deadlock
    static void parallelInitialiser() { check(Table.SUM == 14); }

    // finds: race exception
    static void sharedDateParser() throws Exception {
        DateFormat shared = new SimpleDateFormat("yyyy-MM-dd");
        ThreadLocal<DateFormat> format = ThreadLocal.withInitial(() -> bug ? shared : new SimpleDateFormat("yyyy-MM-dd"));
        together(() -> check(format.get().parse("2001-02-03").getYear() == 101), () -> check(format.get().parse("2004-05-06").getYear() == 104));
    }

    // finds: race exception
    static void sharedBuilder() throws Exception {
        StringBuilder text = new StringBuilder();
        twice(guarded(() -> text.append("ab")));
        check(text.toString().equals("abab"));
    }

    // finds: race exception
    static void sharedHashMap() throws Exception {
        Map<String, Integer> counts = bug ? new HashMap<>() : new Hashtable<>();
        twice(() -> counts.merge("key", 1, Integer::sum));
        check(counts.get("key") == 2);
    }

    // finds: race exception
    static void concatenatedList() throws Exception {
        List<Integer> list = new LinkedList<>(List.of(1, 2));
        together(guarded(() -> list.add(3)), guarded(() -> check(("list " + list).startsWith("list [1, 2"))));
    }

    // finds: race exception
    static void sharedCharacters() throws Exception {
        char[] scratch = {'a', 'a'};
        together(guarded(() -> Arrays.fill(scratch, 'b')), guarded(() -> check(Set.of("aa", "bb").contains(new String(scratch)))));
    }

    // finds: race exception
    static void sharedByteBuffer() throws Exception {
        ByteBuffer buffer = ByteBuffer.allocate(8).putInt(1).putInt(2).flip();
        twice(() -> check((bug ? buffer.rewind() : buffer.duplicate()).getInt() == 1));
    }

    // finds: race exception
    static void sharedDigest() throws Exception {
        var digest = java.security.MessageDigest.getInstance("MD5");
        byte[] expected = digest.digest(new byte[1]);
        twice(guarded(() -> check(Arrays.equals(expected, digest.digest(new byte[1])))));
    }

    static void formatting() throws Exception {
        BigDecimal price = new BigDecimal("12.50");
        twice(() -> {
            System.out.printf("%s %5.2f %,d%n", Thread.currentThread(), 1.5, 1000);
            check(MessageFormat.format("{0} of {1}", 1, "two").equals("1 of two") && new DecimalFormat("0.0").format(price).equals("12.5"));
            check((0.1 + "," + price + "," + Duration.ofSeconds(1)).split(",").length == 3 && Double.parseDouble("1e-30") > 0);
            check(!ZonedDateTime.now(ZoneId.of("Europe/Paris")).toString().isEmpty() && !new Date().toString().isEmpty());
        });
    }

    static void globalSettings() throws Exception {
        check(!Locale.getDefault().equals(Locale.FRANCE));
        Locale.setDefault(Locale.FRANCE);
        var printed = new ByteArrayOutputStream();
        System.out.print("before");
        System.setOut(new PrintStream(printed));
        twice(() -> System.out.printf("%.1f", 1.5));
        check(printed.toString().equals("1,51,5"));
    }

    static void logging() throws Exception {
        twice(() -> {
            Logger.getLogger("twins").log(Level.WARNING, "at {0}", Thread.currentThread().getName());
            System.getLogger("other").log(System.Logger.Level.INFO, "text");
        });
    }

    static void randomness() throws Exception {
        Set<UUID> seen = ConcurrentHashMap.newKeySet();
        twice(() -> check(seen.add(UUID.randomUUID()) && Math.random() < 1 && new SplittableRandom().nextInt(3) < 3));
    }

    // finds: exception
    static void conditionWithIf() throws Exception {
        Lock lock = new ReentrantLock();
        Condition filled = lock.newCondition();
        Deque<Integer> items = new ArrayDeque<>();
        Part take = () -> {
            lock.lock();
            try {
                while (items.isEmpty()) { filled.await(); if (bug) break; }
                items.remove();
            } finally { lock.unlock(); }
        };
        together(take, take, () -> { for (int i = 0; i < 2; i++) { lock.lock(); items.add(i); filled.signalAll(); lock.unlock(); } });
    }

    // finds: deadlock
    static void notifyOne() throws Exception {
        Box slot = new Box();
        IntFunction<Part> turn = from -> () -> {
            synchronized (slot) {
                while (slot.value != from) slot.wait();
                slot.value = 1 - from;
                if (bug) slot.notify(); else slot.notifyAll();
            }
        };
        together(turn.apply(0), turn.apply(0), turn.apply(1), turn.apply(1));
    }

    // finds: deadlock
    static void philosophers() throws Exception {
        Semaphore[] forks = {new Semaphore(1), new Semaphore(1), new Semaphore(1), new Semaphore(1), new Semaphore(1)};
        together(IntStream.range(0, 5).<Part>mapToObj(seat -> () -> {
            int next = (seat + 1) % 5, first = bug ? seat : Math.min(seat, next), second = seat + next - first;
            forks[first].acquire(); forks[second].acquire(); forks[second].release(); forks[first].release();
        }).toArray(Part[]::new));
    }

    // finds: deadlock
    static void nestedCompute() throws Exception {
        var left = new ConcurrentHashMap<Integer, Integer>();
        var right = new ConcurrentHashMap<Integer, Integer>();
        together(guarded(() -> left.computeIfAbsent(1, k -> right.computeIfAbsent(1, j -> 1))),
                 guarded(() -> right.computeIfAbsent(1, k -> left.computeIfAbsent(1, j -> 1))));
    }

    // finds: deadlock
    static void onePoisonPill() throws Exception {
        BlockingQueue<Integer> queue = new LinkedTransferQueue<>();
        Part consume = () -> { while (queue.take() != 0) { } if (!bug) queue.put(0); };
        together(consume, consume, () -> { queue.put(1); queue.put(0); });
    }

    // finds: hang
    static void leakedSpinLock() throws Exception {
        AtomicBoolean held = new AtomicBoolean(), closed = new AtomicBoolean();
        twice(() -> {
            while (!held.compareAndSet(false, true)) Thread.yield();
            if (closed.getAndSet(true) || !bug) held.set(false);
        });
    }

    // finds: race hang
    static void sleepingPoller() throws Exception {
        Box plain = new Box();
        AtomicInteger safe = new AtomicInteger();
        together(() -> { while ((bug ? plain.value : safe.get()) == 0) Thread.sleep(10); }, () -> { if (bug) plain.value = 1; else safe.set(1); });
    }

    // finds: hang
    static void missedStop() throws Exception {
        BlockingQueue<Integer> work = new LinkedBlockingQueue<>();
        AtomicBoolean running = new AtomicBoolean(!bug);
        together(() -> running.set(false), () -> {
            if (bug) running.set(true);
            while (running.get()) work.poll(100, TimeUnit.MILLISECONDS);
        });
    }

    /** Like boundedSpins, with timed waits. */
    static void longPolls() throws Exception {
        BlockingQueue<Integer> work = new LinkedBlockingQueue<>();
        Box tries = new Box();
        long deadline = System.nanoTime() + TimeUnit.DAYS.toNanos(1);
        Part[] polls = {
            () -> { for (int i = 0; i < 100_000; i++) work.poll(1, TimeUnit.SECONDS); },
            () -> { while (tries.value++ < 100_000) work.poll(1, TimeUnit.SECONDS); },
            () -> { while (System.nanoTime() < deadline) work.poll(1, TimeUnit.SECONDS); },
        };
        if (Integer.getInteger("spin") != null) together(polls[Integer.getInteger("spin")]);
    }

    static boolean stopped;

    // finds: race hang
    static void busyPoller() throws Exception {
        AtomicBoolean safe = new AtomicBoolean();
        together(() -> { for (int i = 0; !(bug ? stopped : safe.get()); ) i++; }, () -> { Thread.sleep(1000); if (bug) stopped = true; else safe.set(true); });
    }

    // finds: deadlock
    static void cycleBesideTicker() throws Exception {
        ScheduledExecutorService pool = Executors.newScheduledThreadPool(1);
        pool.scheduleAtFixedRate(new AtomicInteger()::incrementAndGet, 0, 1, TimeUnit.SECONDS);
        Lock lock = new ReentrantLock();
        Part lockFirst = () -> { lock.lock(); synchronized (pool) { lock.unlock(); } };
        together(lockFirst, bug ? () -> { synchronized (pool) { lock.lock(); lock.unlock(); } } : lockFirst);
        pool.shutdownNow();
    }

    // finds: hang
    static void missedValue() throws Exception {
        AtomicInteger step = new AtomicInteger();
        together(() -> { step.incrementAndGet(); step.incrementAndGet(); },
                 () -> { while (bug ? step.get() != 1 : step.get() < 1) LockSupport.parkNanos(1000); });
    }

    // finds: exception
    static void dekker() throws Exception {
        AtomicIntegerArray wants = new AtomicIntegerArray(2);
        AtomicInteger inside = new AtomicInteger();
        IntFunction<Part> side = me -> () -> {
            wants.lazySet(me, 1);
            if (!bug) VarHandle.fullFence();
            if (wants.getAcquire(1 - me) == 0) inside.incrementAndGet();
        };
        together(side.apply(0), side.apply(1));
        check(inside.get() < 2);
    }

    static final class Thawed { int[] cells = {7}; }
    static volatile Object safelyPublished;
    static Object published;

    // finds: race exception
    static void unsafePublication() throws Exception {
        together(() -> { if (bug) published = new Thawed(); else safelyPublished = new Thawed(); },
                 () -> { if ((bug ? published : safelyPublished) instanceof Thawed seen) check(seen.cells[0] == 7); });
    }

    static void fencedHandOff() throws Exception {
        AtomicBoolean ready = new AtomicBoolean();
        Box box = new Box();
        together(() -> { box.value = 1; VarHandle.releaseFence(); ready.setOpaque(true); },
                 () -> { if (ready.getOpaque()) { VarHandle.acquireFence(); check(box.value == 1); } });
    }

    static void threadEdges() throws Exception {
        Box box = new Box(), inherited = new Box(1);
        ThreadLocal<Box> local = new InheritableThreadLocal<>();
        local.set(inherited);
        Thread worker = new Thread(() -> {
            while (!Thread.currentThread().isInterrupted()) Thread.onSpinWait();
            box.value += local.get().value;
        });
        worker.start();
        box.value = 1;
        worker.interrupt();
        while (worker.isAlive()) Thread.yield();
        check(box.value == 2);
    }

    static void queues() throws Exception {
        for (BlockingQueue<Box> queue : List.<BlockingQueue<Box>>of(new SynchronousQueue<>(), new SynchronousQueue<>(true),
                new LinkedBlockingDeque<>(1), new PriorityBlockingQueue<>(1, Comparator.comparingInt(box -> box.value)))) {
            together(() -> { queue.put(new Box(1)); queue.put(new Box(2)); }, () -> check(queue.take().value + queue.poll(1, TimeUnit.MINUTES).value == 3));
        }
    }

    static void flow() throws Exception {
        Box sum = new Box();
        CompletableFuture<Void> done;
        try (SubmissionPublisher<Box> publisher = new SubmissionPublisher<>()) {
            done = publisher.consume(box -> sum.value += box.value);
            publisher.submit(new Box(1));
            publisher.submit(new Box(2));
        }
        done.get();
        check(sum.value == 3);
    }

    static void pipes() throws Exception {
        PipedOutputStream out = new PipedOutputStream();
        PipedInputStream in = new PipedInputStream(out);
        together(() -> { out.write(new byte[] {1, 2}); out.close(); }, () -> check(in.readAllBytes().length == 2));
    }

    // finds: race exception
    static void proxiedCounter() throws Exception {
        Box box = new Box();
        Runnable target = () -> box.value++;
        Runnable proxy = (Runnable) Proxy.newProxyInstance(Twins.class.getClassLoader(), new Class<?>[] {Runnable.class}, (self, method, args) -> method.invoke(target));
        twice(guarded(proxy::run));
        check(box.value == 2);
    }

    static final class ByField { static Box box = new Box(1); }
    static final class ByMethod { static Box box = new Box(1); static Box box() { return box; } }
    static final class ByGetter { static Box box = new Box(1); }
    static final class ByHandle { static Box box = new Box(1); }

    static void reflectedStatics() throws Exception {
        twice(() -> {
            check(((Box) ByField.class.getDeclaredField("box").get(null)).value == 1);
            check(((Box) ByMethod.class.getDeclaredMethod("box").invoke(null)).value == 1);
            check(((Box) MethodHandles.lookup().findStaticVarHandle(ByHandle.class, "box", Box.class).get()).value == 1);
            var getter = MethodHandles.lookup().findStaticGetter(ByGetter.class, "box", Box.class);
            check(((Box) MethodHandleProxies.asInterfaceInstance(Supplier.class, getter).get()).value == 1);
        });
    }

    enum Tone { LOW, HIGH { }; int uses; }
    @java.lang.annotation.Retention(java.lang.annotation.RetentionPolicy.RUNTIME) @interface Toned { Tone value(); }
    @Toned(Tone.HIGH) static final class Loud { }

    // finds: race exception
    static void annotatedEnum() throws Exception {
        twice(guarded(() -> Loud.class.getAnnotation(Toned.class).value().uses++));
        check(Tone.HIGH.uses == 2);
    }

    enum Registry { INSTANCE; final List<Integer> entries = new ArrayList<>(); }

    // finds: race exception
    static void enumSingleton() throws Exception {
        twice(guarded(() -> Registry.INSTANCE.entries.add(1)));
        check(Registry.valueOf("INSTANCE").entries.size() == 2);
    }

    static final class Frozen {
        final int[] numbers = {1, 2};
        final Map<String, Box> boxes = new HashMap<>(Map.of("a", new Box(3)));
    }

    // finds: race exception
    static void frozenData() throws Exception {
        AtomicReference<Frozen> opaque = new AtomicReference<>(), acquired = new AtomicReference<>();
        Consumer<Frozen> use = f -> check(f == null || f.numbers[1] == 2 && f.boxes.get("a").value == 3 && (!bug || f.numbers[0] == 5));
        together(() -> {
            Frozen made = new Frozen();
            if (bug) made.numbers[0] = 5;
            opaque.setOpaque(made);
            acquired.setOpaque(new Frozen());
        }, () -> use.accept(opaque.getOpaque()), () -> { if (!bug) use.accept(acquired.get()); });
    }

    // finds: race exception
    static void frozenOverOldData() throws Exception {
        record View(List<Box> boxes) { }
        List<Box> old = new ArrayList<>(List.of(new Box()));
        AtomicReference<View> shared = new AtomicReference<>();
        together(() -> { old.get(0).value = 1; shared.setOpaque(new View(old)); }, () -> {
            View view = shared.getOpaque();
            check(view == null || (bug ? old : view.boxes()).get(0).value == 1);
        });
    }

    static volatile int turns;

    // finds: hang
    static void countedSpins() throws Exception {
        AtomicBoolean ready = new AtomicBoolean();
        AtomicLong atomic = new AtomicLong();
        int[] element = {0};
        together(() -> { Thread.sleep(60_000); ready.set(!bug); }, () -> {
            long spins = 0;
            for (; !ready.get(); spins++) { turns++; element[0]++; atomic.incrementAndGet(); }
            check(spins == turns);
        }, () -> {
            while (!ready.get()) { new ArrayList<Box>().add(new Box()); Thread.yield(); }
        });
    }

    // finds: hang
    static void countedSleeps() throws Exception {
        CountDownLatch done = new CountDownLatch(bug ? 2 : 1);
        together(done::countDown, () -> { for (int naps = 0; done.getCount() > 0; naps++) Thread.sleep(10); },
            () -> { for (int waits = 0; !done.await(10, TimeUnit.MILLISECONDS); ) waits++; });
    }

    /** Each loop ends, if only after the bound on an execution. A property picks one. */
    static void boundedSpins() throws Exception {
        AtomicBoolean never = new AtomicBoolean();
        AtomicInteger atomic = new AtomicInteger();
        Box box = new Box(), percent = new Box();
        Part[] spins = {
            () -> { for (int i = 0; i < 100_000 && !never.get(); i++) { } },
            () -> { while (box.value < 100_000 && !never.get()) box.value++; },
            () -> { while (atomic.get() < 100_000) atomic.incrementAndGet(); },
            () -> { while (atomic.incrementAndGet() < 100_000) { } },
            () -> { for (int i = 0; percent.value == 0 && !never.get(); i++) percent.value = i / 100_000; },
            () -> { while (box.value++ < 100) for (turns = 3000; turns > 0; ) turns--; },
        };
        if (Integer.getInteger("spin") != null) together(spins[Integer.getInteger("spin")]);
    }

    static int scrambled(int x) { return 31 * x + 1; }

    /** No loop has a shared action, and none ends. The first five repeat themselves. A property picks one. */
    static void silentSpins() throws Exception {
        Box box = new Box();
        Part[] spins = {
            () -> { while (true) { } },
            () -> { for (long i = 0; ; i++) { } },
            () -> { while (box.value == 0) turns++; },
            () -> { while (box.value == 0) Thread.yield(); },
            () -> { for (Set<Integer> empty = new HashSet<>(); !empty.contains(3); ) { } },
            () -> { for (long i = 0; i >= 0; i++) { } },
            () -> { for (int x = 0; box.value == 0; ) x = scrambled(x); },
        };
        if (Integer.getInteger("spin") != null) together(spins[Integer.getInteger("spin")]);
    }

    /** One thread only repeats itself, for as long as the other computes. */
    static void spinBesideComputation() throws Exception {
        Thread idler = new Thread(() -> { while (true) { } });
        idler.setDaemon(true);
        idler.start();
        int x = 0;
        for (int i = 0; i < 20_000; i++) x = scrambled(x);
        check(x != 1);
    }

    enum Shelf { TOP, BOTTOM { }; final List<Integer> items = new ArrayList<>(); }
    @java.lang.annotation.Retention(java.lang.annotation.RetentionPolicy.RUNTIME) @interface Shelved { Shelf value(); Shelf[] others() default Shelf.TOP; }
    @Shelved(Shelf.BOTTOM) static final class Book { }

    // finds: race exception
    static void annotatedMutableEnum() throws Exception {
        Shelved shelved = Book.class.getAnnotation(Shelved.class);
        twice(guarded(() -> shelved.value().items.add(1)));
        check(Shelf.BOTTOM.items.size() == 2 && shelved.others()[0] == Shelf.TOP);
    }

    static void libraryCaches() throws Exception {
        var map = new ConcurrentSkipListMap<>(Map.of(1, 1));
        var principal = new javax.security.auth.x500.X500Principal("CN=a");
        VarHandle exact = MethodHandles.arrayElementVarHandle(int[].class).withInvokeExactBehavior();
        twice(() -> {
            map.clone();
            map.put(2, (int) exact.get(new int[1], 0));
            java.security.MessageDigest.getInstance("SHA-256").digest(principal.getName().getBytes());
        });
    }

    static void othersStacks() throws Exception {
        CountDownLatch leave = new CountDownLatch(1);
        Thread waiter = new Thread(unchecked(leave::await));
        waiter.start();
        while (Arrays.stream(waiter.getStackTrace()).noneMatch(frame -> frame.getMethodName().equals("await"))) Thread.yield();
        check(Thread.getAllStackTraces().get(waiter).length > 0);
        leave.countDown();
        waiter.join();
        check(waiter.getStackTrace().length == 0);
    }

    static void housekeeping() throws Exception {
        Runtime.getRuntime().addShutdownHook(new Thread(() -> { }));
        Map<Object, Box> weak = Collections.synchronizedMap(new WeakHashMap<>());
        var cleaner = java.lang.ref.Cleaner.create();
        twice(() -> {
            weak.put(weak.getClass(), new Box());
            cleaner.register(new Object(), () -> { }).clean();
            check(("name" + weak.size()).intern() == "name1" && Thread.currentThread().getStackTrace().length > 1);
            System.gc();
        });
    }

    static void serialization() throws Exception {
        record Point(int x) implements Serializable { }
        twice(() -> {
            var bytes = new ByteArrayOutputStream();
            new ObjectOutputStream(bytes).writeObject(new ArrayList<>(List.of(new Point(1))));
            check(new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray())).readObject().equals(List.of(new Point(1))));
        });
    }

    // finds: exception
    static void crowd() throws Exception {
        AtomicInteger count = new AtomicInteger();
        together(Collections.<Part>nCopies(50, () -> { if (bug) count.set(count.get() + 1); else count.incrementAndGet(); }).toArray(Part[]::new));
        check(count.get() == 50);
    }

    /** A virtual thread for each task, where the JDK has them. */
    static ExecutorService perTask() throws Exception {
        if (Runtime.version().feature() < 21) return Executors.newCachedThreadPool();
        return (ExecutorService) Executors.class.getMethod("newVirtualThreadPerTaskExecutor").invoke(null);
    }

    // finds: race exception
    static void virtualCounter() throws Exception {
        ExecutorService pool = perTask();
        Box box = new Box();
        for (int i = 0; i < 3; i++) pool.execute(unchecked(guarded(() -> { int seen = box.value; Thread.sleep(1); box.value = seen + 1; })));
        pool.shutdown();
        check(pool.awaitTermination(1, TimeUnit.DAYS) && box.value == 3);
    }

    // finds: deadlock
    static void virtualLockOrder() throws Exception {
        ExecutorService pool = perTask();
        Lock a = new ReentrantLock(), b = new ReentrantLock();
        BiFunction<Lock, Lock, Callable<Boolean>> both = (first, second) -> () -> { first.lock(); second.lock(); second.unlock(); first.unlock(); return true; };
        pool.invokeAll(List.of(both.apply(a, b), bug ? both.apply(b, a) : both.apply(a, b)));
        pool.shutdown();
    }

    public static void main(String[] args) throws Throwable {
        bug = args.length > 1;
        MethodHandles.lookup().findStatic(Twins.class, args[0], MethodType.methodType(void.class)).invokeExact();
    }
}
