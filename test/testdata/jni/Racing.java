import java.util.*;
import java.util.concurrent.*;
import java.util.concurrent.atomic.AtomicInteger;

/** Calls racing.c often enough to be compiled, while another thread keeps the collector moving things. */
public class Racing {
    static class Cell {
        byte tiny; int narrow; long wide; float single; double precise;
        String text = "0";
        Cell next;
        volatile int flag;

        Cell(int narrow) { this.narrow = narrow; }
    }

    static class Rebound { static native int which(); }

    static long total;
    static volatile Object garbage;

    static native int count(Cell target, int from, int times);
    static native int countOnThreadOfC(Cell target);
    static native int visitFromThreads(int count);
    static native int[] bump(int[] array);
    static native long walk(Cell first, Cell[] seen);
    static native double mixed(Cell a, float b, byte c, Object none, double d, short e, char f, long g, boolean h, Cell i);
    static native byte lowByte(int x);
    static native Object fail(int how, boolean clearing, int[] ints, String[] strings, String s);
    static synchronized native void addLocked(int amount);
    static native int nest(int depth);
    static native int raiseAndLook(Cell own, Cell other);
    static native int stay(int how, Cell target);
    static native void awaitStay();
    static native void release();
    static native void bind(Class<?> holder, int which);

    static int again(int depth) {
        if (depth == 1 && new Throwable().getStackTrace()[1].getLineNumber() != -2) throw new AssertionError("no native frame");
        return 1 + nest(depth - 1);
    }

    static synchronized void addTwice() {
        addLocked(1);
        total++;
    }

    static Object counting() {
        int wrong = 0;
        for (int round = 0; round < 300; round++) {
            Cell cell = new Cell(0);
            for (int i = 0; i < 100; i++) wrong += count(cell, i, 1);
            wrong += count(cell, 100, 100);
            if (!cell.text.equals("200") || cell.narrow != 200) wrong++;
        }
        return wrong;
    }

    static Object bumping() {
        long sum = 0;
        int[] array = new int[37];
        for (int i = 0; i < 50_000; i++) sum += (array = bump(array))[i % 37];
        return sum + " " + Arrays.stream(array).sum();
    }

    static Object walking() {
        long sum = 0;
        for (int i = 0; i < 10_000; i++) {
            Cell first = null;
            for (int n = i % 100; n >= 0; n--) {
                Cell cell = new Cell(n);
                cell.next = first;
                first = cell;
            }
            sum += walk(first, new Cell[100]);
        }
        return sum;
    }

    static Object passing() {
        double sum = 0;
        for (int i = 0; i < 200_000; i++) {
            sum += mixed(new Cell(i), 0.5f, (byte) i, null, 0.25, (short) -i, (char) -i, 1L << 30, i % 2 == 0, new Cell(-3)) + lowByte(i);
        }
        return sum;
    }

    static Object failing() {
        Map<String, Integer> seen = new TreeMap<>();
        for (int i = 0; i < 20_000; i++) {
            Object outcome;
            try {
                outcome = fail(i % 10, i % 20 < 10, new int[3], new String[2], "abc");
            } catch (RuntimeException e) {
                outcome = e;
            }
            seen.merge(i % 10 + (outcome == null ? "" : outcome.getClass().getSimpleName()), 1, Integer::sum);
        }
        return seen;
    }

    static Object adding() {
        for (int i = 0; i < 50_000; i++) {
            addLocked(1);
            addTwice();
        }
        return Thread.holdsLock(Racing.class);
    }

    static Object nesting() {
        long sum = 0;
        for (int i = 0; i < 10_000; i++) sum += nest(i % 7);
        try {
            return nest(-1);
        } catch (StackOverflowError e) {
            return sum + nest(5);
        }
    }

    static Object rebinding() {
        int sum = 0;
        for (int i = 0; i < 120_000; i++) {
            if (i % 20_000 == 0) bind(Rebound.class, (i / 20_000 + 1) % 3);
            try {
                sum += Rebound.which();
            } catch (UnsatisfiedLinkError e) {
                sum += 100;
                i += 99;
            }
        }
        return sum;
    }

    /** Counts the rounds in which neither of two threads saw the other's volatile write. */
    static int missedBoth(ExecutorService pool) throws Exception {
        int rounds = 20_000, missed = 0;
        Cell[] cells = new Cell[2 * rounds];
        Arrays.setAll(cells, Cell::new);
        AtomicInteger arrived = new AtomicInteger();
        List<Future<int[]>> sides = new ArrayList<>();
        for (int side : new int[] {0, 1}) sides.add(pool.submit(() -> {
            int[] saw = new int[rounds];
            for (int i = 0; i < rounds; i++) {
                arrived.incrementAndGet();
                for (int spins = 0; spins < 200 && arrived.get() < 2 * i + 2; spins++) Thread.onSpinWait();
                saw[i] = raiseAndLook(cells[2 * i + side], cells[2 * i + 1 - side]);
            }
            return saw;
        }));
        for (int i = 0; i < rounds; i++) if (sides.get(0).get()[i] + sides.get(1).get()[i] == 0) missed++;
        return missed;
    }

    /** Collects while another thread stays in C, and has that read the moved object afterwards. */
    static int collectDuringStay(ExecutorService pool, int how) throws Exception {
        Cell cell = new Cell(0);
        Future<Integer> stayed = pool.submit(() -> {
            int last = 0;
            for (int left = 100_000; left >= 0; left--) last = stay(left > 0 ? 0 : how, cell);
            return last;
        });
        awaitStay();
        System.gc();
        System.gc();
        cell.narrow = how;
        cell.flag = 1;
        cell.tiny = 1;
        if (how <= 2) release();
        return stayed.get();
    }

    public static void main(String[] args) throws Exception {
        System.loadLibrary("racing");
        Thread churn = new Thread(() -> {
            for (long i = 0; ; i++) {
                garbage = new byte[2000];
                if (i % 50_000 == 0) System.gc();
            }
        });
        churn.setDaemon(true);
        churn.start();
        ExecutorService pool = Executors.newFixedThreadPool(3);
        if (args.length > 0) {
            System.out.println("missed " + missedBoth(pool));
            System.exit(0);
        }
        List<Callable<Object>> jobs = List.of(Racing::adding, Racing::adding, Racing::counting, Racing::bumping, Racing::walking,
                Racing::passing, Racing::failing, Racing::nesting, Racing::rebinding, () -> countOnThreadOfC(new Cell(0)),
                () -> visitFromThreads(40));
        for (Future<Object> job : pool.invokeAll(jobs)) System.out.println(job.get());
        System.out.println("total " + total);
        for (int how = 1; how <= 4; how++) System.out.println("stayed " + collectDuringStay(pool, how));
        pool.shutdown();
    }
}
