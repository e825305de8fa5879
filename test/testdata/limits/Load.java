import java.lang.invoke.MethodHandles;

/** Loads the classes that a prefix and a range of numbers name, in order, and looks at the last. */
public class Load {
    public static void main(String[] args) throws Exception {
        Class<?> last = null;
        try {
            for (int i = Integer.parseInt(args[1]); i <= Integer.parseInt(args[2]); i++) last = Class.forName(args[0] + i);
            last.getAnnotations();
            MethodHandles.lookup().findStaticGetter(last, "absent", int.class);
        } catch (NoSuchFieldException | LinkageError | StackOverflowError e) {
            System.out.println(e);
        }
    }
}
