// Does to the outside what its first argument says, to the file that its second names.
import java.nio.file.*;

public class Effects {
    public static void main(String[] args) throws Exception {
        switch (args[0]) {
            case "stream" -> new java.io.FileOutputStream(args[1]).close();
            case "channel" -> Files.writeString(Path.of(args[1]), "x");
            case "socket" -> java.nio.channels.SocketChannel.open().close();
            case "process" -> new ProcessBuilder("touch", args[1]).start();
            case "exit" -> { System.out.println("<b>leaving"); System.exit(3); }
            case "spin" -> { var never = new java.util.concurrent.atomic.AtomicBoolean(); while (!never.get()) Thread.sleep(1); }
        }
    }
}
