/** Prints what the launcher gave it. An argument that starts with '$' names a property. */
public class Report {
    public static void main(String[] args) throws Exception {
        for (String arg : args) {
            switch (arg) {
                case "assertions" -> System.out.println(Report.class.desiredAssertionStatus());
                case "cores" -> System.out.println(Runtime.getRuntime().availableProcessors());
                case "loader" -> System.out.println(Report.class.getClassLoader());
                case "open" -> System.out.println(String.class.getDeclaredField("value").trySetAccessible());
                case "gc" -> System.gc();
                case "exit" -> System.exit(42);
                case "throw" -> throw new IllegalStateException("thrown");
                default -> System.out.println(arg.startsWith("$") ? System.getProperty(arg.substring(1)) : "<" + arg + ">");
            }
        }
    }
}
