// vm: -Xbatch
import static java.nio.file.StandardOpenOption.*;

import java.io.IOException;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Consumer;

/** Every way of touching a mapped file that has been cut short throws, cold and hot, and the file works again once it has grown. */
public class TruncatedMapping {
    static final int SIZE = 1 << 17, AT = SIZE - 4096;
    static final VarHandle INTS = MethodHandles.byteBufferViewVarHandle(int[].class, ByteOrder.nativeOrder());
    static final int[] table = new int[1 << 16];
    static final byte[] bytes = new byte[64];
    static double sink;

    static String outcome(Consumer<ByteBuffer> use, ByteBuffer buffer) {
        try {
            use.accept(buffer);
            Thread.sleep(1); // the error may come a little late
            return "nothing";
        } catch (InternalError | InterruptedException e) {
            return e.getClass().getSimpleName();
        }
    }

    public static void main(String[] args) throws IOException {
        Map<String, Consumer<ByteBuffer>> uses = new LinkedHashMap<>();
        uses.put("byte", b -> sink += b.get(AT));
        uses.put("index", b -> table[b.getChar(AT)]++);
        uses.put("double", b -> sink += b.getDouble(AT));
        uses.put("store", b -> b.putShort(AT, (short) 7).putLong(AT + 8, 7));
        uses.put("atomic", b -> INTS.getAndAdd(b, AT, 1));
        uses.put("loop", b -> {
            for (int i = 0; i < 16; i++) sink += b.getInt(AT + 4 * i);
        });
        uses.put("bulk get", b -> b.get(AT, bytes));
        uses.put("bulk put", b -> b.put(AT, bytes));
        uses.put("checksum", b -> new java.util.zip.CRC32().update(b.slice(AT, 64)));
        Path path = Files.createTempFile("mapped", null);
        try (var file = FileChannel.open(path, READ, WRITE, DELETE_ON_CLOSE)) {
            ByteBuffer buffer = file.map(FileChannel.MapMode.READ_WRITE, 0, SIZE).order(ByteOrder.nativeOrder());
            for (var use : uses.entrySet()) {
                var line = new StringBuilder(use.getKey());
                for (int warmUp : new int[] {1, 50_000}) {
                    for (int i = 0; i < warmUp; i++) use.getValue().accept(buffer);
                    file.truncate(100);
                    line.append(' ').append(outcome(use.getValue(), buffer));
                    file.write(ByteBuffer.wrap(new byte[] {42}), SIZE - 1);
                    line.append(' ').append(outcome(use.getValue(), buffer)).append(' ').append(buffer.get(SIZE - 1));
                }
                System.out.println(line);
            }
        }
    }
}
