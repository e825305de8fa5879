import java.util.*;
import java.util.concurrent.*;
import java.util.concurrent.atomic.*;
import java.util.concurrent.locks.*;

/** Usage: Sizes CASE THREADS ROUNDS [bug]. A bug is in one round of one thread, so it is rarer in a larger run. */
public class Sizes {
    interface Round {
        void play(int thread, int round, boolean faulty) throws Exception;
    }

    final int threads, rounds;
    final boolean bug;

    Sizes(String[] args) {
        threads = Integer.parseInt(args[1]);
        rounds = Integer.parseInt(args[2]);
        bug = args.length > 3;
    }

    boolean isFaulty(int thread, int round) {
        return bug && thread == threads / 2 && round == (rounds - 1) / 2;
    }

    void together(Round body) throws InterruptedException {
        Thread[] all = new Thread[threads];
        for (int t = 0; t < threads; t++) {
            int thread = t;
            all[t] = new Thread(() -> {
                try {
                    for (int round = 0; round < rounds; round++) body.play(thread, round, isFaulty(thread, round));
                } catch (Exception e) {
                    throw new AssertionError(e);
                }
            });
            all[t].start();
        }
        for (Thread thread : all) thread.join();
    }

    void wantOneEach(long count) {
        if (count != threads * rounds) throw new AssertionError("counted " + count);
    }

    void transfers() throws Exception {
        int[][] accounts = new int[3][1];
        together((thread, round, faulty) -> {
            int[] low = accounts[(thread + round) % 2], high = accounts[2];
            synchronized (faulty ? high : low) {
                synchronized (faulty ? low : high) {
                    low[0]--;
                    high[0]++;
                }
            }
        });
        wantOneEach(accounts[2][0]);
    }

    void turnstile() throws Exception {
        int[] turn = {0};
        together((thread, round, faulty) -> {
            synchronized (turn) {
                while (turn[0] % threads != thread) {
                    turn.wait();
                }
                turn[0]++;
                if (!faulty) turn.notifyAll();
            }
        });
        wantOneEach(turn[0]);
    }

    record Node(Node below) {}

    void stack() throws Exception {
        AtomicReference<Node> top = new AtomicReference<>();
        together((thread, round, faulty) -> {
            if (faulty) top.set(new Node(top.get()));
            else top.updateAndGet(Node::new);
        });
        int depth = 0;
        for (Node node = top.get(); node != null; node = node.below) depth++;
        wantOneEach(depth);
    }

    void tally() throws Exception {
        Map<Integer, Integer> counts = new ConcurrentHashMap<>();
        together((thread, round, faulty) -> {
            if (faulty) counts.put(round, counts.getOrDefault(round, 0) + 1);
            else counts.merge(round, 1, Integer::sum);
        });
        int sum = 0;
        for (int count : counts.values()) sum += count;
        wantOneEach(sum);
    }

    void index() throws Exception {
        ReadWriteLock lock = new ReentrantReadWriteLock();
        TreeMap<Integer, Integer> ids = new TreeMap<>(Map.of(0, 0));
        together((thread, round, faulty) -> {
            Lock first = faulty ? lock.readLock() : lock.writeLock();
            first.lock();
            int id = ids.lastKey() + 1;
            if (faulty) {
                first.unlock();
                lock.writeLock().lock();
            }
            ids.put(id, thread);
            lock.writeLock().unlock();
            lock.readLock().lock();
            if (!ids.containsKey(id)) throw new AssertionError("lost " + id);
            lock.readLock().unlock();
        });
        wantOneEach(ids.size() - 1);
    }

    void phases() throws Exception {
        AtomicInteger done = new AtomicInteger();
        CyclicBarrier barrier = new CyclicBarrier(threads);
        together((thread, round, faulty) -> {
            if (!faulty) done.incrementAndGet();
            barrier.await();
            if (faulty) done.incrementAndGet();
            if (done.get() < (round + 1) * threads) throw new AssertionError("phase " + round + " is not over");
        });
    }

    void permits() throws Exception {
        Semaphore free = new Semaphore(1);
        Queue<StringBuilder> buffers = new ConcurrentLinkedQueue<>(List.of(new StringBuilder()));
        together((thread, round, faulty) -> {
            free.acquire();
            StringBuilder buffer = buffers.remove().append('x');
            if (faulty) free.release();
            buffers.add(buffer);
            if (!faulty) free.release();
        });
        wantOneEach(buffers.remove().length());
    }

    void ring() throws Exception {
        List<BlockingQueue<AtomicInteger>> inboxes = new ArrayList<>();
        for (int t = 0; t < threads; t++) inboxes.add(t % 2 == 0 ? new ArrayBlockingQueue<>(1) : new LinkedBlockingQueue<>());
        inboxes.get(0).put(new AtomicInteger());
        together((thread, round, faulty) -> {
            AtomicInteger hops = inboxes.get(thread).take();
            BlockingQueue<AtomicInteger> next = inboxes.get((thread + 1) % threads);
            if (faulty) next.put(hops);
            if (hops.getAndIncrement() != round * threads + thread) throw new AssertionError("out of turn");
            if (!faulty) next.put(hops);
        });
    }

    void pool() throws Exception {
        ExecutorService pool = Executors.newFixedThreadPool(threads);
        AtomicInteger done = new AtomicInteger();
        List<Future<?>> jobs = new ArrayList<>();
        for (int job = 0; job < threads * rounds; job++) {
            jobs.add(pool.submit(isFaulty(job % threads, job / threads) ? () -> done.set(done.get() + 1) : (Runnable) done::incrementAndGet));
        }
        for (Future<?> job : jobs) job.get();
        pool.shutdown();
        wantOneEach(done.get());
    }

    void futures() throws Exception {
        ExecutorService pool = Executors.newFixedThreadPool(threads);
        LongAdder done = new LongAdder();
        CompletableFuture<?>[] chains = new CompletableFuture<?>[threads];
        for (int t = 0; t < threads; t++) {
            chains[t] = CompletableFuture.completedFuture(null);
            for (int round = 0; round < rounds; round++) {
                CompletableFuture<?> step = chains[t].thenRunAsync(done::increment, pool);
                if (!isFaulty(t, round)) chains[t] = step;
            }
        }
        CompletableFuture.allOf(chains).join();
        long seen = done.sum();
        pool.shutdown();
        wantOneEach(seen);
    }

    /** Each thread posts a letter a round, and reads its neighbour's if that has come. */
    void letters() throws Exception {
        AtomicIntegerArray texts = new AtomicIntegerArray(threads * rounds), posted = new AtomicIntegerArray(threads * rounds);
        together((thread, round, faulty) -> {
            int own = round * threads + thread, theirs = round * threads + (thread + 1) % threads;
            texts.setOpaque(own, 1);
            if (faulty) posted.setOpaque(own, 1);
            else posted.setRelease(own, 1);
            if (posted.getAcquire(theirs) == 1 && texts.getOpaque(theirs) == 0) throw new AssertionError("an empty letter");
        });
    }

    void meetings() throws Exception {
        int[] arrived = {0};
        together((thread, round, faulty) -> {
            synchronized (arrived) {
                int all = (round + 1) * threads;
                if (++arrived[0] == all) arrived.notifyAll();
                else if (faulty) arrived.wait();
                else while (arrived[0] < all) arrived.wait();
                if (arrived[0] < all) throw new AssertionError("woken too soon");
            }
        });
    }

    public static void main(String[] args) throws Throwable {
        Sizes sizes = new Sizes(args);
        switch (args[0]) {
            case "transfers" -> sizes.transfers();
            case "turnstile" -> sizes.turnstile();
            case "stack" -> sizes.stack();
            case "tally" -> sizes.tally();
            case "index" -> sizes.index();
            case "phases" -> sizes.phases();
            case "permits" -> sizes.permits();
            case "ring" -> sizes.ring();
            case "pool" -> sizes.pool();
            case "futures" -> sizes.futures();
            case "letters" -> sizes.letters();
            case "meetings" -> sizes.meetings();
            default -> throw new IllegalArgumentException(args[0]);
        }
    }
}
