import static java.nio.file.StandardOpenOption.*;

import java.io.*;
import java.nio.ByteBuffer;
import java.nio.channels.*;
import java.nio.file.*;
import java.nio.file.attribute.*;
import java.time.Instant;
import java.util.*;

/** The corners of java.io.File, the streams, java.nio.file and file channels. */
public class FileCalls extends Show {
    public static void main(String[] args) throws Exception {
        streams();
        files();
        paths();
        channels();
        watching();
    }

    static void streams() throws Exception {
        value("long read", () -> {
            byte[] written = new byte[3 << 20], read = new byte[4 << 20];
            new Random(1).nextBytes(written);
            try (var in = new FileInputStream(Files.write(Path.of("long"), written).toFile())) {
                return in.read(read, 5, read.length - 5) + " " + Arrays.equals(read, 5, 5 + written.length, written, 0, written.length) + " " + in.read(read);
            } finally {
                Files.delete(Path.of("long"));
            }
        });
        value("missing", () -> new FileInputStream("absent"));
        value("directory in", () -> new FileInputStream("."));
        value("directory out", () -> new FileOutputStream("."));
        try (var out = new FileOutputStream("a")) {
            out.write("0123456789".getBytes());
            out.getFD().sync();
            action("bad range", () -> out.write(new byte[2], 1, 2));
        }
        try (var out = new FileOutputStream("a", true)) {
            out.write('x');
            value("append position", out.getChannel()::position);
        }
        var in = new FileInputStream("a");
        value("skip", () -> in.skip(4) + " " + in.available() + " " + in.read());
        value("skip before start", () -> in.skip(-100));
        value("rest", () -> new String(in.readAllBytes()) + " " + in.read());
        in.close();
        value("closed", in::read);
        try (var file = new RandomAccessFile("a", "rws")) {
            file.seek(9);
            file.setLength(5);
            value("shortened", () -> file.getFilePointer() + " " + file.length() + " " + file.read());
        }
        try (var file = new RandomAccessFile("a", "r")) {
            action("read only", () -> file.write(1));
        }
    }

    static void files() throws Exception {
        File a = new File("a"), d = new File("d");
        value("create", () -> a.createNewFile() + " " + d.mkdir() + " " + d.mkdir() + " " + new File(d, "\u00e9").createNewFile());
        value("create in nothing", () -> new File("no/x").createNewFile());
        value("list", () -> d.list()[0].equals("\u00e9") + " " + a.list() + " " + d.delete());
        value("time", () -> a.setLastModified(1234567891234L) + " " + a.lastModified());
        value("modes", () -> a.setExecutable(true) + " " + a.canExecute() + " " + a.setReadOnly() + " " + a.setReadable(false, false) + " "
                + PosixFilePermissions.toString(Files.getPosixFilePermissions(a.toPath())));
        value("restore", () -> a.setReadable(true) + " " + a.setWritable(true));
        value("space", () -> a.getTotalSpace() > 0 && new File("absent").getTotalSpace() == 0);
        Files.createSymbolicLink(Path.of("link"), Path.of("d"));
        int here = new File("").getCanonicalPath().length();
        value("canonical", () -> new File("link/../link/no/./such/../x").getCanonicalPath().substring(here));
        value("rename", () -> a.renameTo(new File("b")) + " " + a.exists() + " " + a.length());
    }

    static void paths() throws Exception {
        Path b = Path.of("b"), link = Path.of("link");
        value("no file", () -> Files.size(Path.of("absent")));
        value("exists", () -> Files.createFile(b));
        action("not empty", () -> Files.delete(Path.of("d")));
        value("no directory", () -> Files.newDirectoryStream(b));
        value("under a file", () -> Files.createDirectory(b.resolve("x")));
        value("link", () -> Files.readSymbolicLink(link) + " " + link.toRealPath().getFileName());
        value("not a link", () -> Files.readSymbolicLink(b));
        value("hard link", () -> Files.isSameFile(Files.createLink(Path.of("c"), b), b) + " " + Files.getAttribute(b, "unix:nlink"));
        Files.setLastModifiedTime(b, FileTime.from(Instant.ofEpochSecond(1000, 123456000)));
        value("copy", () -> Files.getLastModifiedTime(Files.copy(b, Path.of("e"), StandardCopyOption.COPY_ATTRIBUTES)));
        value("move", () -> Files.readString(Files.move(Path.of("e"), Path.of("d/e"))));
        value("unknown user", () -> b.getFileSystem().getUserPrincipalLookupService().lookupPrincipalByName("no such user"));
        value("owner", () -> Files.getOwner(Files.setOwner(b, Files.getOwner(b))).equals(Files.getOwner(Path.of("c"))));
        value("store", () -> Files.getFileStore(b).getTotalSpace() > 0 && !Files.getFileStore(b).type().isEmpty());
        for (int i = 0; i < 600; i++) Files.createFile(Path.of("d", "a rather long name " + i));
        try (var directory = (SecureDirectoryStream<Path>) Files.newDirectoryStream(Path.of("d"))) {
            directory.deleteFile(Path.of("e"));
            int count = 0;
            for (Path entry : directory) count += entry.toString().contains("long") ? 1 : 0;
            System.out.println("entries: " + count);
        }
    }

    static void channels() throws Exception {
        try (var file = FileChannel.open(Path.of("f"), CREATE, READ, WRITE); var copy = FileChannel.open(Path.of("g"), CREATE, WRITE)) {
            value("gather", () -> file.write(new ByteBuffer[] {ByteBuffer.wrap("abc".getBytes()), ByteBuffer.wrap("defg".getBytes())}));
            ByteBuffer[] parts = {ByteBuffer.allocate(2), ByteBuffer.allocateDirect(9)};
            value("scatter", () -> file.position(1).read(parts) + " " + parts[1].position() + " " + file.read(parts));
            value("positional", () -> file.write(ByteBuffer.wrap("Z".getBytes()), 2) + " " + file.read(ByteBuffer.allocate(4), 99));
            var mapped = file.map(FileChannel.MapMode.READ_WRITE, 1, 9);
            mapped.put(8, (byte) '!').put(6, new byte[] {'-', '-'});
            mapped.force().load();
            file.map(FileChannel.MapMode.PRIVATE, 0, 2).put((byte) '?');
            value("transfer", () -> file.transferTo(1, 100, copy) + " " + Files.readString(Path.of("g")));
            try (var lock = file.lock(0, 4, false)) {
                value("overlap", () -> file.tryLock(2, 4, true));
                value("beside", () -> file.tryLock(4, 4, true).isShared() + " " + lock.isValid());
            }
            copy.truncate(3).force(true);
            value("truncated", copy::size);
        }
    }

    static void watching() throws Exception {
        Path directory = Files.createDirectory(Path.of("watched"));
        try (var watcher = directory.getFileSystem().newWatchService()) {
            directory.register(watcher, StandardWatchEventKinds.ENTRY_CREATE);
            Files.createFile(directory.resolve("new"));
            WatchEvent<?> event = watcher.take().pollEvents().get(0);
            System.out.println("watched: " + event.kind() + " " + event.context());
        }
    }
}
