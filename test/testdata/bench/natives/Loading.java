import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.*;
import java.net.*;
import java.nio.ByteBuffer;
import java.nio.file.*;
import java.util.*;
import java.util.function.*;
import java.util.jar.*;
import java.util.stream.IntStream;

// Loads, verifies and runs copies of one class: from memory, one big jar, many jars and many loaders.
public class Loading {
    public static class Copy000000 implements IntSupplier {
        static final Map<String, Integer> TABLE = new HashMap<>();

        public int getAsInt() {
            for (String key : List.of("a", "bc")) TABLE.merge(key, key.length(), SUM);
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

    public static final BinaryOperator<Integer> SUM = Integer::sum;
    static String template;

    static String name(int i) { return "Loading$Copy" + (100_000 + i); }

    static byte[] copy(int i) { return template.replace("Loading$Copy000000", name(i)).getBytes(ISO_8859_1); }

    static class Definer extends ClassLoader {
        @Override protected Class<?> findClass(String name) {
            return define(copy(Integer.parseInt(name.substring(name.length() - 6)) - 100_000));
        }

        Class<?> define(byte[] bytes) { return defineClass(null, bytes, 0, bytes.length); }
    }

    // A class as generators write them: so many fields, a method that reads each, and one that calls them all.
    static byte[] wideClass(int members) throws IOException {
        final int intType = 3, intMethod = 4, code = 5, run = 6, thisClass = 7, objectClass = 8, firstMember = 9, publicStatic = 9;
        ByteBuffer out = ByteBuffer.allocate(200 + 100 * members).putInt(0xcafebabe).putInt(52);
        IntConsumer u2 = value -> out.putShort((short) value);
        Consumer<String> utf8 = text -> out.put((byte) 1).putShort((short) text.length()).put(text.getBytes(ISO_8859_1));
        u2.accept(firstMember + 5 * members);
        List.of("Wide", "java/lang/Object", "I", "()I", "Code", "run").forEach(utf8);
        out.put(new byte[] {7, 0, 1, 7, 0, 2});
        for (int name = firstMember; name < firstMember + 5 * members; name += 5) {
            utf8.accept("member" + name);
            out.put((byte) 12).putInt(name << 16 | intType).put((byte) 9).putInt(thisClass << 16 | name + 1);
            out.put((byte) 12).putInt(name << 16 | intMethod).put((byte) 10).putInt(thisClass << 16 | name + 3);
        }
        IntStream.of(1, thisClass, objectClass, 0, members).forEach(u2);
        for (int i = 0; i < members; i++) IntStream.of(publicStatic, firstMember + 5 * i, intType, 0).forEach(u2);
        u2.accept(members + 1);
        ObjIntConsumer<ByteBuffer> method = (body, name) -> {
            IntStream.of(publicStatic, name, intMethod, 1, code).forEach(u2);
            out.putInt(13 + body.position()).putInt(2 << 16).putInt(body.position() + 1).put(body.flip()).put((byte) 0xac).putInt(0);
        };
        ByteBuffer calls = ByteBuffer.allocate(1 + 4 * members).put((byte) 4);
        for (int name = firstMember; name < firstMember + 5 * members; name += 5) {
            method.accept(ByteBuffer.allocate(3).put((byte) 0xb2).putShort((short) (name + 2)), name);
            calls.put((byte) 0xb8).putShort((short) (name + 4)).put((byte) 0x60);
        }
        method.accept(calls, run);
        return Arrays.copyOf(out.putShort((short) 0).array(), out.position());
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
        cases.time("wide-class", 1000, count -> {
            byte[] bytes = wideClass(Math.min(count, 13_000));
            cases.prepared();
            long sum = 0;
            for (int i = 0; i < 5; i++) {
                Class<?> wide = new Definer().define(bytes);
                sum += (Integer) wide.getMethod("run").invoke(null) + wide.getFields().length + wide.getMethods().length;
            }
            return sum;
        });
        cases.time("library", 400, count -> {
            List<String> names;
            try (var paths = Files.walk(Path.of(URI.create("jrt:/java.base")))) {
                names = paths.map(path -> path.toString().replaceFirst("^/(modules/)?java.base/", "")).filter(path -> path.matches(".*/.*[.]class")).sorted().limit(count).toList();
            }
            cases.prepared();
            long sum = 0;
            for (String path : names) sum += Class.forName(path.replace(".class", "").replace('/', '.'), false, null).getDeclaredConstructors().length;
            return sum;
        });
    }
}
