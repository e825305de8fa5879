import java.io.InputStream;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.util.function.ToIntFunction;

/** A test of null needs no class, however hot it is. A public lookup finds classes of any module. */
public class OptionalClasses extends ClassLoader {
    public static class Absent {}

    public static class User implements ToIntFunction<Object> {
        public int applyAsInt(Object o) {
            Absent cast = (Absent) o;
            return (o instanceof Absent ? 10 : 1) + (cast == null ? 2 : 20);
        }
    }

    OptionalClasses() {
        super(null);
    }

    @SuppressWarnings("unchecked")
    public static void main(String[] args) throws Throwable {
        try (InputStream in = OptionalClasses.class.getResourceAsStream("OptionalClasses$User.class")) {
            byte[] b = in.readAllBytes();
            var user = (ToIntFunction<Object>) new OptionalClasses().defineClass(null, b, 0, b.length).getConstructor().newInstance();
            for (int round = 0; round < 2; round++) {
                int sum = 0;
                for (int i = 0; i < 1_000_000; i++) sum += user.applyAsInt(null);
                try {
                    user.applyAsInt("");
                } catch (NoClassDefFoundError e) {
                    System.out.println(sum + " " + e);
                }
            }
        }
        for (Class<?> c : new Class<?>[] {java.sql.SQLException.class, Absent.class}) {
            System.out.println(MethodHandles.publicLookup().findConstructor(c, MethodType.methodType(void.class)).invoke().getClass());
        }
    }
}
