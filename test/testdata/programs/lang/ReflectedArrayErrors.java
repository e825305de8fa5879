import java.lang.reflect.Array;
import java.util.Arrays;

// Which error Array.newInstance picks when its arguments are wrong in more than one way.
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
    }
}
