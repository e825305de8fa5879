// vm: --add-exports java.base/jdk.internal.access=ALL-UNNAMED --add-exports java.base/jdk.internal.reflect=ALL-UNNAMED
import java.lang.reflect.InvocationTargetException;
import java.util.Arrays;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;

/** Libraries learn a lambda's types from the methods that its class's constant pool names. */
public class LambdaPools {
    public static void main(String[] args) throws Exception {
        Function<String, Integer> length = String::length;
        Object access = Class.forName("jdk.internal.access.SharedSecrets").getMethod("getJavaLangAccess").invoke(null);
        Object pool = Class.forName("jdk.internal.access.JavaLangAccess").getMethod("getConstantPool", Class.class).invoke(access, length.getClass());
        Set<String> found = new TreeSet<>();
        for (int i = (int) pool.getClass().getMethod("getSize").invoke(pool) - 1; i >= 0; i--) {
            try {
                found.add(pool.getClass().getMethod("getMethodAt", int.class).invoke(pool, i).toString());
                found.add(Arrays.toString((String[]) pool.getClass().getMethod("getMemberRefInfoAt", int.class).invoke(pool, i)));
            } catch (InvocationTargetException e) {
                found.add(e.getCause().getClass().getName());
            }
        }
        found.forEach(System.out::println);
    }
}
