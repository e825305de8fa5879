import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;

/** Links the lambdas of the classes Site0, Site1 and so on, calls each with all values that fit, and prints what happens. */
public class Shapes {
    static final Object[] VALUES = {-7, 1L << 40, 2.5, 'c', "text", null};

    public static void see(int value) { System.out.print(" int " + value); }
    public static void see(long value) { System.out.print(" long " + value); }
    public static void see(double value) { System.out.print(" double " + value); }
    public static void see(Object value) { System.out.print(" " + (value == null ? null : value.getClass().getSimpleName()) + " " + value); }

    public static int makeI() { return -1; }
    public static long makeJ() { return 1L << 33; }
    public static double makeD() { return 0.5; }
    public static char makeC() { return 'm'; }
    public static Integer makeInteger() { return 2; }
    public static Long makeLong() { return null; }
    public static Number makeNumber() { return 4L; }
    public static String makeString() { return "made"; }
    public static Comparable<?> makeComparable() { return 5; }
    public static Object makeObject() { return "object"; }

    public static void main(String[] args) throws Exception {
        for (int i = 0; i < Integer.parseInt(args[0]); i++) {
            try {
                Object lambda = Class.forName("Site" + i).getMethod("link").invoke(null);
                Method method = Class.forName("Face" + i).getMethods()[0];
                System.out.print(i + " linked:");
                for (Object value : VALUES) call(lambda, method, value);
            } catch (InvocationTargetException e) {
                System.out.print(i + " " + e.getCause().getClass());
            }
            System.out.println();
        }
    }

    static void call(Object lambda, Method method, Object value) throws Exception {
        try {
            see(method.invoke(lambda, value));
        } catch (IllegalArgumentException doesNotFit) {
            System.out.print(" -");
        } catch (InvocationTargetException e) {
            System.out.print(" " + e.getCause().getClass().getSimpleName());
        }
    }
}
