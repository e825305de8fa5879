import java.io.*;

/** Obeys lines of input. */
public class Guest {
    static int count;
    static Object lock;

    public static void main(String[] args) throws Exception {
        Runtime.getRuntime().addShutdownHook(new Thread(() -> System.out.println("hook")));
        var input = new BufferedReader(new InputStreamReader(System.in));
        for (String line; (line = input.readLine()) != null; ) {
            switch (line) {
                case "count" -> System.out.println(++count);
                case "collect" -> { System.gc(); System.out.println("collected"); }
                case "where" -> System.out.println(java.nio.file.Path.of("").toAbsolutePath());
                case "pwd" -> new ProcessBuilder("pwd").directory(new File("/")).redirectOutput(ProcessBuilder.Redirect.INHERIT).start().waitFor();
                case "lock" -> System.out.println((lock = new FileOutputStream(System.getProperty("user.dir") + "/lock").getChannel().tryLock()) != null);
                case "raise" -> sun.misc.Signal.raise(new sun.misc.Signal("TERM"));
                case "close" -> { System.err.close(); System.out.println("closed"); }
                default -> System.exit(Integer.parseInt(line));
            }
        }
    }
}
