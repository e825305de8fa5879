import com.sun.management.HotSpotDiagnosticMXBean;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.*;
import java.nio.file.attribute.*;
import java.util.prefs.Preferences;

/** Preferences, heap dumps, the user, AWT's values, and the file calls whose natives differ between releases. */
public class Odds {
    public static void main(String[] args) throws Exception {
        Path directory = Files.createTempDirectory(Path.of("."), "odds");
        System.setProperty("java.util.prefs.userRoot", directory.toString());
        Preferences node = Preferences.userRoot().node("a");
        node.put("key", "value");
        node.flush();
        System.out.println(Files.readString(directory.resolve(".java/.userPrefs/a/prefs.xml")).contains("value"));

        Path dump = directory.resolve("heap.hprof");
        for (int attempt = 0; attempt < 2; attempt++) {
            try {
                ManagementFactory.getPlatformMXBean(HotSpotDiagnosticMXBean.class).dumpHeap(dump.toString(), true);
                System.out.println(new String(Files.readAllBytes(dump), 0, 18));
            } catch (IOException e) {
                System.out.println(e);
            }
        }

        var user = new com.sun.security.auth.module.UnixSystem();
        System.out.println(Files.getAttribute(directory, "unix:uid").equals((int) user.getUid()));
        System.out.println(java.awt.Color.RED.darker() + " " + new java.awt.Rectangle(new java.awt.Dimension(2, 3)));

        Path from = Files.writeString(directory.resolve("from"), "0123456789"), to = directory.resolve("to");
        Files.setLastModifiedTime(from, FileTime.fromMillis(1_234_567));
        Files.copy(from, to, StandardCopyOption.COPY_ATTRIBUTES);
        System.out.println(Files.getLastModifiedTime(to));
        try (FileChannel in = FileChannel.open(from); FileChannel out = FileChannel.open(to, StandardOpenOption.WRITE)) {
            in.read(ByteBuffer.allocate(2));
            System.out.println(out.transferFrom(in, 7, 100) + " " + in.position() + " " + out.position() + " " + (out.tryLock() != null));
        }
        try (var stream = Files.newInputStream(to)) {
            System.out.println(stream.available() + " " + new String(stream.readAllBytes()));
        }
    }
}
