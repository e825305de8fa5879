import java.lang.ref.*;
import java.nio.ByteBuffer;
import java.util.*;

// The VM's other services: processes, interning, references, direct memory and printing.
public class Services {
    public static void main(String[] args) throws Throwable {
        Cases cases = new Cases(args);
        cases.time("processes", 25, count -> {
            long sum = 0;
            for (int i = 0; i < count; i++) {
                Process process = new ProcessBuilder("echo", "process " + i).start();
                sum += process.getInputStream().readAllBytes().length + process.waitFor();
            }
            return sum;
        });
        cases.time("long-pipe", 20_000_000, count -> {
            Process process = new ProcessBuilder("head", "-c", "" + count, "/dev/zero").start();
            return process.getInputStream().readNBytes(new byte[count], 0, count) + process.waitFor();
        });
        cases.time("intern", 100_000, count -> {
            String[] kept = new String[count];
            long same = 0;
            for (int i = 0; i < count; i++) kept[i] = ("name" + i).intern();
            for (int i = 0; i < 2 * count; i++) same += ("name" + i).intern() == kept[i % count] ? 1 : 0;
            return same;
        });
        cases.time("weak-references", 100_000, count -> {
            ReferenceQueue<Object> queue = new ReferenceQueue<>();
            List<Reference<Object>> references = new ArrayList<>();
            for (int i = 0; i < count; i++) references.add(new WeakReference<>(new Object(), queue));
            System.gc();
            for (int i = 0; i < count; i++) queue.remove();
            return references.stream().filter(reference -> reference.refersTo(null)).count();
        });
        cases.time("weak-map", 300_000, count -> {
            Map<Object, Integer> map = new WeakHashMap<>();
            Object[] keys = new Object[1000];
            long sum = 0;
            for (int i = 0; i < count; i++) {
                map.put(keys[i % keys.length] = new Object(), i);
                sum += map.get(keys[i / 2 % keys.length]);
            }
            return sum;
        });
        cases.time("direct-buffers", 30_000, count -> {
            long sum = 0;
            for (int i = 0; i < count; i++) sum += ByteBuffer.allocateDirect(64 << i % 6).putInt(0, i).getInt(0);
            return sum;
        });
        cases.time("println", 20_000, count -> {
            for (int i = 0; i < count; i++) System.out.println("line " + i);
            return count;
        });
        cases.time("printf", 4000, count -> {
            for (int i = 0; i < count; i++) System.out.printf("%5d %s%n", i, "lines");
            return count;
        });
    }
}
