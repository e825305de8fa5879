import java.io.IOException;
import java.nio.file.*;
import java.util.*;
import java.util.stream.Stream;

// Times the cases of a program. Its arguments are a size in percent, and then the names of cases if only some are wanted.
// A case's checksum goes to standard output, and its seconds to standard error.
final class Cases {
    interface Work { long run(int count) throws Throwable; }

    private final int percent;
    private final List<String> wanted;
    private Path directory;
    private long began;

    Cases(String[] args) {
        percent = args.length > 0 ? Integer.parseInt(args[0]) : 100;
        wanted = Arrays.asList(args).subList(Math.min(1, args.length), args.length);
    }

    void time(String name, int usualCount, Work work) throws Throwable {
        if (!wanted.isEmpty() && !wanted.contains(name)) return;
        directory = Files.createTempDirectory("bench");
        try {
            prepared();
            long checksum = work.run((int) Math.max(1, (long) usualCount * percent / 100));
            double seconds = (System.nanoTime() - began) / 1e9;
            System.out.println(name + " " + checksum);
            System.err.println("seconds " + name + " " + seconds);
        } finally {
            delete(directory);
        }
    }

    // Leaves what the case has done so far out of its time.
    void prepared() { began = System.nanoTime(); }

    // A path in a directory that lasts as long as the case.
    Path path(String name) { return directory.resolve(name); }

    private static void delete(Path tree) throws IOException {
        try (Stream<Path> paths = Files.walk(tree)) {
            for (Path path : paths.sorted(Comparator.reverseOrder()).toList()) Files.delete(path);
        }
    }

    // Words from a skewed vocabulary, which compress about as prose does.
    static byte[] text(int length) {
        Random random = new Random(1);
        byte[][] words = new byte[4096][];
        for (int i = 0; i < words.length; i++) {
            byte[] word = words[i] = new byte[3 + random.nextInt(8)];
            for (int j = 0; j < word.length; j++) word[j] = (byte) ('a' + random.nextInt(1 + random.nextInt(26)));
            word[word.length - 1] = (byte) (i % 12 == 11 ? '\n' : ' ');
        }
        byte[] text = new byte[length];
        for (int at = 0; at < length; ) {
            byte[] word = words[random.nextInt(1 + random.nextInt(1 + random.nextInt(words.length)))];
            System.arraycopy(word, 0, text, at, Math.min(word.length, length - at));
            at += word.length;
        }
        return text;
    }
}
