import java.io.*;
import java.nio.file.*;
import java.util.*;
import java.util.jar.*;
import java.util.zip.*;

// gzip and zip in both directions, as one long stream and as many short ones.
public class Zipping {
    public static void main(String[] args) throws Throwable {
        Cases cases = new Cases(args);
        byte[] text = Cases.text(1 << 18);
        cases.time("gzip", 4, count -> gzip(text, count, Deflater.DEFAULT_COMPRESSION).length > 0 ? count : 0);
        cases.time("gzip-fast", 12, count -> gzip(text, count, Deflater.BEST_SPEED).length > 0 ? count : 0);
        cases.time("gunzip", 40, count -> {
            byte[] packed = gzip(text, 1, Deflater.DEFAULT_COMPRESSION);
            cases.prepared();
            long sum = 0;
            for (int i = 0; i < count; i++) sum += new GZIPInputStream(new ByteArrayInputStream(packed)).transferTo(OutputStream.nullOutputStream());
            return sum;
        });
        cases.time("short-messages", 1500, count -> {
            long sum = 0;
            for (int i = 0; i < count; i++) {
                try (InputStream in = new GZIPInputStream(new ByteArrayInputStream(gzip(Arrays.copyOfRange(text, i, i + 300), 1, Deflater.DEFAULT_COMPRESSION)))) {
                    sum += in.readAllBytes()[299];
                }
            }
            return sum;
        });
        cases.time("write-jar", 700, count -> Files.exists(writeJar(cases.path("a.jar"), text, count)) ? count : 0);
        cases.time("read-jar", 400, count -> {
            File file = writeJar(cases.path("a.jar"), text, count).toFile();
            cases.prepared();
            long sum = 0;
            for (int pass = 0; pass < 5; pass++) {
                try (JarFile jar = new JarFile(file)) {
                    for (JarEntry entry : Collections.list(jar.entries())) {
                        try (InputStream in = jar.getInputStream(entry)) {
                            sum += in.readAllBytes()[1999];
                        }
                    }
                }
            }
            return sum;
        });
    }

    static byte[] gzip(byte[] text, int copies, int level) throws IOException {
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        try (OutputStream out = new GZIPOutputStream(packed) {{ def.setLevel(level); }}) {
            for (int i = 0; i < copies; i++) out.write(text);
        }
        return packed.toByteArray();
    }

    static Path writeJar(Path path, byte[] text, int entries) throws IOException {
        try (JarOutputStream out = new JarOutputStream(new BufferedOutputStream(Files.newOutputStream(path)))) {
            for (int i = 0; i < entries; i++) {
                out.putNextEntry(new JarEntry("p" + i % 20 + "/entry" + i));
                out.write(text, i % 100 * 2000, 2000);
            }
        }
        return path;
    }
}
