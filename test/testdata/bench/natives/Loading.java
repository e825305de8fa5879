import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.*;
import java.net.*;
import java.nio.file.*;
import java.util.*;
import java.util.function.IntSupplier;
import java.util.jar.*;

// Loads, verifies and runs copies of one class: from memory, one big jar, many jars and many loaders.
public class Loading {
    public static class Copy000000 implements IntSupplier {
        static final Map<String, Integer> TABLE = new HashMap<>();

        public int getAsInt() {
            for (String key : List.of("a", "bc")) TABLE.merge(key, key.length(), Copy000000.class.isInterface() ? null : Loading.SUM);
            return TABLE.size();
        }

        public String describe(Object other) {
            try {
                return other instanceof Number n ? new StringBuilder().append(n.intValue()).toString() : other.toString().trim();
            } catch (RuntimeException e) {
                throw new IllegalStateException(e);
            }
        }
    }

    public static final java.util.function.BinaryOperator<Integer> SUM = Integer::sum;
    static String template;

    static String name(int i) { return "Loading$Copy" + (100_000 + i); }

    static byte[] copy(int i) { return template.replace("Loading$Copy000000", name(i)).getBytes(ISO_8859_1); }

    static class Definer extends ClassLoader {
        @Override protected Class<?> findClass(String name) {
            byte[] bytes = copy(Integer.parseInt(name.substring(name.length() - 6)) - 100_000);
            return defineClass(name, bytes, 0, bytes.length);
        }
    }

    static long use(ClassLoader loader, int from, int to) throws Exception {
        long sum = 0;
        for (int i = from; i < to; i++) sum += ((IntSupplier) loader.loadClass(name(i)).getConstructor().newInstance()).getAsInt();
        return sum;
    }

    static long fromJars(Cases cases, int jars, int classesInEach) throws Exception {
        URL[] urls = new URL[jars];
        for (int j = 0; j < jars; j++) {
            urls[j] = cases.path(j + ".jar").toUri().toURL();
            try (JarOutputStream out = new JarOutputStream(new BufferedOutputStream(Files.newOutputStream(cases.path(j + ".jar"))))) {
                for (int i = j * classesInEach; i < (j + 1) * classesInEach; i++) {
                    out.putNextEntry(new JarEntry(name(i) + ".class"));
                    out.write(copy(i));
                }
            }
        }
        cases.prepared();
        try (URLClassLoader loader = new URLClassLoader(urls)) {
            return use(loader, 0, jars * classesInEach);
        }
    }

    public static void main(String[] args) throws Throwable {
        Cases cases = new Cases(args);
        template = new String(Loading.class.getResourceAsStream("Loading$Copy000000.class").readAllBytes(), ISO_8859_1);
        cases.time("define", 1000, count -> use(new Definer(), 0, count));
        cases.time("big-jar", 1000, count -> fromJars(cases, 1, count));
        cases.time("many-jars", 50, count -> fromJars(cases, count, 5));
        cases.time("many-loaders", 700, count -> {
            long sum = 0;
            for (int i = 0; i < count; i++) sum += use(new Definer(), 0, 1);
            return sum;
        });
        cases.time("library", 400, count -> {
            List<String> names;
            try (var paths = Files.walk(Path.of(URI.create("jrt:/java.base")))) {
                names = paths.map(path -> path.toString().replaceFirst("^/(modules/)?java.base/", "")).filter(path -> path.matches(".*/.*[.]class")).sorted().limit(count).toList();
            }
            cases.prepared();
            long sum = 0;
            for (String path : names) sum += Class.forName(path.replace(".class", "").replace('/', '.'), false, null).getDeclaredMethods().length > 0 ? 1 : 0;
            return sum;
        });
    }
}
