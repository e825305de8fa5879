import java.nio.ByteBuffer;
import java.util.*;
import java.util.zip.*;

/** Round trips through every pairing of heap and direct buffers, in pieces of many sizes. */
public class ZipCalls extends Show {
    static final Random RANDOM = new Random(7);

    static ByteBuffer buffer(boolean direct, int size) {
        return direct ? ByteBuffer.allocateDirect(size) : ByteBuffer.allocate(size);
    }

    static ByteBuffer window(ByteBuffer b) {
        return b.limit(Math.min(b.capacity(), b.position() + 1 + RANDOM.nextInt(1 << RANDOM.nextInt(18))));
    }

    public static void main(String[] args) throws Exception {
        byte[] data = new byte[150_000];
        for (int i = 0; i < data.length; i++) data[i] = (byte) (i / 20_000 % 2 == 0 ? RANDOM.nextInt() : i % 7);
        for (Checksum sum : List.of(new CRC32(), new Adler32())) {
            sum.update(data, 3, 100_000);
            sum.update(-1);
            sum.update(buffer(true, data.length).put(data).position(5));
            value("checksum", sum::getValue);
        }
        for (int kind = 0; kind < 8; kind++) {
            ByteBuffer plain = buffer((kind & 1) != 0, data.length).put(data).flip();
            ByteBuffer packed = buffer((kind & 2) != 0, 2 * data.length), back = buffer((kind & 1) != 0, data.length + 1);
            Deflater deflater = new Deflater(kind, kind >= 4);
            deflater.setInput(plain);
            deflater.finish();
            while (!deflater.finished()) deflater.deflate(window(packed));
            Inflater inflater = new Inflater(kind >= 4);
            inflater.setInput(packed.limit(packed.position() + 3).position(0));
            while (!inflater.finished()) inflater.inflate(window(back));
            value("round trip", () -> back.flip().equals(ByteBuffer.wrap(data)) + " " + inflater.getRemaining() + " " + deflater.getBytesRead());
            deflater.end();
            inflater.end();
        }

        byte[] packed = new byte[100], back = new byte[100];
        Deflater deflater = new Deflater();
        deflater.setDictionary("hello".getBytes());
        deflater.setInput("hello hello".getBytes());
        Inflater inflater = new Inflater();
        inflater.setInput(packed, 0, deflater.deflate(packed, 0, 100, Deflater.SYNC_FLUSH));
        value("dictionary", () -> inflater.inflate(back) + " " + inflater.needsDictionary() + " " + inflater.getAdler());
        value("wrong one", () -> outcome(() -> {
            inflater.setDictionary(new byte[1]);
            return "";
        }).split(":")[0]);
        inflater.setDictionary("hello".getBytes());
        value("flushed", () -> new String(back, 0, inflater.inflate(back)) + " " + inflater.needsInput());
        inflater.reset();
        inflater.setInput("not zlib".getBytes());
        value("corrupt", () -> inflater.inflate(back));
    }
}
