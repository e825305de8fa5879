// vm: -Xbatch -XX:CompileThresholdScaling=0.1
import java.nio.ByteBuffer;
import java.util.Arrays;

/** A field that a loop carries in a register is right at every exit, and when another name for it is written. */
public class FieldCounters {
    static final class Cursor {
        int at, limit;
        byte small;
        double total;
    }

    static long shared;
    static final int[] DATA = new int[300];

    interface Loop { void run(Cursor c, Cursor other, int round); }

    /** From round 150 on, the other cursor is at times the same one or none, and the limit lies beyond the data. */
    static void run(String name, Loop loop) {
        long sum = 0;
        for (int round = 0; round < 200; round++) {
            Cursor c = new Cursor(), other = round < 150 ? new Cursor() : round % 3 == 0 ? c : round % 3 == 1 ? null : new Cursor();
            c.at = round % 7;
            c.limit = round > 170 && round % 4 == 0 ? 333 : 200 + round % 41;
            try {
                loop.run(c, other, round);
            } catch (RuntimeException e) {
                sum += e.getClass().getName().length();
            }
            sum = sum * 31 + c.at + c.small + (long) c.total + shared + (other == null ? 0 : other.at) + Arrays.hashCode(DATA);
        }
        System.out.println(name + " " + sum);
    }

    public static void main(String[] args) {
        run("counter", (c, other, round) -> { while (c.at < c.limit) DATA[c.at++] += round; });
        run("sums", (c, other, round) -> { for (int i = 0; i < c.limit; i++) { c.small += DATA[i]; c.total += i * 0.5; shared ^= DATA[i]; } });
        run("static", (c, other, round) -> { for (int i = 0; i < c.limit; i++) shared += DATA[i]; });
        run("branches", (c, other, round) -> { for (int i = 0; i < c.limit; i++) if ((DATA[i] + i & 3) == 0) c.at += i; else if (i % 5 == 0) c.at--; });
        run("aliases", (c, other, round) -> { for (int i = 0; i < 100; i++) { c.at += 2; other.at ^= i; } });
        run("absent", (c, other, round) -> { for (int i = 0; i < 100; i++) if (other != null) other.at += i; });
        run("nested", (c, other, round) -> { for (int i = 0; i < 10; i++) { for (int j = 0; j < 25; j++) DATA[c.at++]--; c.at -= round % 3; } });
        run("last", (c, other, round) -> { for (int i = 0; i < c.limit; i++) { c.at = i; DATA[i] ^= i; } });
        run("buffer", (c, other, round) -> {
            ByteBuffer buffer = ByteBuffer.allocate(c.limit).position(round < 150 ? c.limit & 3 : c.at);
            try {
                while (buffer.hasRemaining()) buffer.putInt(round * buffer.position());
                for (buffer.flip(); buffer.remaining() > 1; ) shared += buffer.getShort();
            } finally {
                c.at = buffer.position() + Arrays.hashCode(buffer.array());
            }
        });
    }
}
