import java.lang.reflect.Field;
import java.util.TreeMap;
import sun.misc.Unsafe;

/** Prints where an object's fields and an array's elements lie. */
public class Layout {
    boolean flag;
    long count;
    char letter;
    Object next;

    public static void main(String[] args) throws ReflectiveOperationException {
        Field instance = Unsafe.class.getDeclaredField("theUnsafe");
        instance.setAccessible(true);
        Unsafe unsafe = (Unsafe) instance.get(null);

        TreeMap<Long, String> fields = new TreeMap<>();
        for (Field field : Layout.class.getDeclaredFields()) fields.put(unsafe.objectFieldOffset(field), field.getName());
        System.out.println("fields " + fields);
        System.out.println("references of " + unsafe.arrayIndexScale(Object[].class) + " bytes, from " + unsafe.arrayBaseOffset(Object[].class));
    }
}
