// vm: -Xmx64m -XX:MaxDirectMemorySize=8m

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;

/** Direct buffers keep to their own limit, and dead ones make room for new ones. */
public class DirectLimit {
    public static void main(String[] args) {
        List<ByteBuffer> kept = new ArrayList<>();
        try {
            while (true) kept.add(ByteBuffer.allocateDirect(1 << 20));
        } catch (OutOfMemoryError e) {
            System.out.println(kept.size() + " buffers, then " + e.getMessage());
        }
        kept.clear();
        long total = 0;
        for (int i = 0; i < 40; i++) total += ByteBuffer.allocateDirect(1 << 20).capacity();
        System.out.println(total + " bytes in turn");
    }
}
