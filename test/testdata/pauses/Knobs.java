import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.List;

/** Shows what the collectors' options do to a program. */
public class Knobs {
    static class Loader extends ClassLoader {
        Class<?> define(byte[] file) {
            return defineClass(null, file, 0, file.length);
        }
    }

    static long used() {
        System.gc();
        return Runtime.getRuntime().totalMemory() - Runtime.getRuntime().freeMemory();
    }

    public static void main(String[] args) throws Exception {
        switch (args[0]) {
            case "explicit" -> {
                System.gc();
                System.out.println("collections " + ManagementFactory.getGarbageCollectorMXBeans().stream().mapToLong(b -> b.getCollectionCount()).sum());
            }
            case "measure" -> {
                System.out.println("under a region: " + (used() < 1 << 20));
            }
            default -> {
                byte[] file = Knobs.class.getResourceAsStream("Knobs.class").readAllBytes();
                List<Class<?>> kept = new ArrayList<>();
                try {
                    for (int i = 0; i < 3000; i++) {
                        Class<?> defined = new Loader().define(file);
                        if (args[0].equals("keep")) kept.add(defined);
                    }
                    System.out.println("defined all");
                } catch (OutOfMemoryError e) {
                    kept.clear();
                    System.out.println(e);
                }
            }
        }
    }
}
