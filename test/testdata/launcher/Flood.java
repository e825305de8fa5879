import java.io.*;

/** Writes until standard output fails. */
public class Flood {
    public static void main(String[] args) {
        try (var out = new FileOutputStream(FileDescriptor.out)) {
            for (; ; ) out.write(new byte[4096]);
        } catch (IOException e) {
            System.err.println(e);
        }
    }
}
