import java.io.BufferedInputStream;
import java.io.DataInputStream;

/** Reads class files, each after its length, and prints a line for each: "ok", or why it cannot be defined and linked. */
public class Verdicts extends ClassLoader {
    public static void main(String[] args) throws Exception {
        DataInputStream in = new DataInputStream(new BufferedInputStream(System.in));
        StringBuilder out = new StringBuilder();
        for (int length; (length = in.readInt()) > 0; ) {
            byte[] data = in.readNBytes(length);
            try {
                // Reflection links a class without running it.
                new Verdicts().defineClass(null, data, 0, length).getFields();
                out.append("ok\n");
            } catch (LinkageError | SecurityException e) {
                out.append(e.toString().lines().findFirst().get()).append('\n');
            }
        }
        System.out.print(out);
    }
}
