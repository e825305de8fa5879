import static java.nio.file.StandardOpenOption.*;

import java.io.*;
import java.nio.*;
import java.nio.channels.FileChannel;
import java.nio.file.*;
import java.util.stream.Stream;

// Files through streams, channels and mappings, many small ones, and directory walks.
public class Filing {
    public static void main(String[] args) throws Throwable {
        Cases cases = new Cases(args);
        byte[] text = Cases.text(1 << 16);
        cases.time("streams", 3000, count -> {
            File file = cases.path("file").toFile();
            try (OutputStream out = new FileOutputStream(file)) {
                for (int i = 0; i < count; i++) out.write(text, 0, 8192);
            }
            long sum = 0;
            byte[] buffer = new byte[8192];
            for (int pass = 0; pass < 8; pass++) {
                try (InputStream in = new FileInputStream(file)) {
                    for (int n; (n = in.read(buffer)) > 0; ) sum += buffer[n - 1];
                }
            }
            return sum;
        });
        cases.time("single-bytes", 30_000, count -> {
            long sum = 0;
            try (RandomAccessFile file = new RandomAccessFile(cases.path("file").toFile(), "rw")) {
                for (int i = 0; i < count; i++) file.write(i);
                for (int i = 0; i < count; i++) {
                    file.seek(i * 7919L % count);
                    sum += file.read();
                }
            }
            return sum;
        });
        cases.time("lines", 200_000, count -> {
            try (Writer out = Files.newBufferedWriter(cases.path("file"))) {
                for (int i = 0; i < count; i++) out.write("line " + i + " of a log\n");
            }
            try (Stream<String> lines = Files.lines(cases.path("file"))) {
                return lines.mapToLong(String::length).sum();
            }
        });
        cases.time("channels", 20_000, count -> {
            long sum = 0;
            try (FileChannel channel = FileChannel.open(cases.path("file"), CREATE, READ, WRITE)) {
                ByteBuffer onHeap = ByteBuffer.wrap(text, 0, 4096).slice(), direct = ByteBuffer.allocateDirect(4096);
                for (int i = 0; i < count; i++) {
                    channel.write(onHeap.clear(), i % 1000 * 4096L);
                    sum += channel.read(direct.clear(), i / 2 % 500 * 4096L) + direct.get(i % 4096);
                }
            }
            return sum;
        });
        cases.time("copies", 10_000_000, count -> {
            Files.write(cases.path("whole"), new byte[count]);
            Files.copy(cases.path("whole"), cases.path("copy"));
            try (FileChannel from = FileChannel.open(cases.path("copy")); FileChannel to = FileChannel.open(cases.path("sent"), CREATE, WRITE)) {
                from.transferTo(0, count, to);
            }
            try (InputStream in = new FileInputStream(cases.path("sent").toFile())) {
                return in.readAllBytes().length;
            }
        });
        cases.time("mapped", 30, count -> {
            long sum = 0;
            try (FileChannel channel = FileChannel.open(cases.path("file"), CREATE, READ, WRITE)) {
                for (int i = 0; i < count; i++) {
                    MappedByteBuffer map = channel.map(FileChannel.MapMode.READ_WRITE, i % 4 << 20, 1 << 20);
                    while (map.hasRemaining()) map.putInt(map.position() + i);
                    for (map.flip(); map.hasRemaining(); ) sum += map.getLong();
                }
            }
            return sum;
        });
        cases.time("small-files", 600, count -> {
            long sum = 0;
            for (int i = 0; i < count; i++) Files.writeString(cases.path("file" + i), "contents " + i);
            for (int i = 0; i < 5 * count; i++) {
                Path path = cases.path("file" + i % count);
                sum += Files.readAllBytes(path).length + Files.size(path) + path.toFile().length();
            }
            for (int i = 0; i < count; i++) Files.delete(cases.path("file" + i));
            return sum;
        });
        cases.time("walks", 500, count -> {
            for (int i = 0; i < count; i++) Files.createFile(Files.createDirectories(cases.path(i % 7 + "/" + i % 31)).resolve("file" + i));
            cases.prepared();
            long sum = 0;
            for (int pass = 0; pass < 8; pass++) {
                try (Stream<Path> paths = Files.walk(cases.path(""))) {
                    sum += paths.filter(Files::isRegularFile).count() + canonicalFiles(cases.path("").toFile());
                }
            }
            return sum;
        });
    }

    static long canonicalFiles(File directory) throws IOException {
        long count = 0;
        for (File file : directory.listFiles()) count += file.isDirectory() ? canonicalFiles(file) : file.getCanonicalFile().exists() ? 1 : 0;
        return count;
    }
}
