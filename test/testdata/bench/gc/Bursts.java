// vm: -Xms256m -Xmx256m
// Long quiet spells, in which nothing survives, alternate with bursts that queue 24 MB in a linked list.
// What the last pauses cost says nothing of the next, and a list gives a second worker nothing to do.
import java.util.LinkedList;
import java.util.Queue;

public class Bursts {
    static final int WORK = 6;
    static long[] latest = new long[1];

    public static void main(String[] args) {
        int scale = args.length > 0 ? Integer.parseInt(args[0]) : 100;
        Queue<Long> queue = new LinkedList<>();
        long sum = 0;
        for (int round = 0; round < Math.max(1, WORK * scale / 100); round++) {
            for (int i = 0; i < 10_000_000; i++) {
                sum += latest[0];
                (latest = new long[6])[0] = i;
            }
            for (long i = 0; i < 600_000; i++) queue.add(sum + i);
            while (!queue.isEmpty()) sum = sum * 31 + queue.remove();
        }
        System.out.println("Bursts " + sum);
    }
}
