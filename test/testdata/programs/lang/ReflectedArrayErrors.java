import java.lang.reflect.Array;
import java.util.Arrays;

// Which error Array.newInstance and Array.set pick when their arguments are wrong in more than one way.
public class ReflectedArrayErrors {
    public static void main(String[] args) {
        for (Class<?> component : new Class<?>[] {null, void.class, int.class}) {
            for (int[] lengths : new int[][] {{}, {-1}, {0, -2}, {1, 1}, new int[256]}) {
                Object result;
                try {
                    result = (lengths.length == 1 ? Array.newInstance(component, lengths[0]) : Array.newInstance(component, lengths)).getClass();
                } catch (RuntimeException e) {
                    result = e.getClass().getSimpleName();
                }
                System.out.println(component + " " + (lengths.length > 2 ? "many" : Arrays.toString(lengths)) + " " + result);
            }
        }
        for (Object array : new Object[] {null, "no array", new int[1], new String[1]}) {
            for (int index : new int[] {0, 1}) {
                StringBuilder line = new StringBuilder((array == null ? null : array.getClass().getSimpleName()) + " at " + index);
                for (Object value : new Object[] {null, "text", 1, 1L}) {
                    try {
                        Array.set(array, index, value);
                        line.append(" set");
                    } catch (RuntimeException e) {
                        line.append(" " + e.getClass().getSimpleName());
                    }
                }
                System.out.println(line);
            }
        }
    }
}
