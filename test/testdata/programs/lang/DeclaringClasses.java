import java.lang.invoke.MethodHandles;
import java.util.Map;

/** Asks twice for the declaring class of each sort of class, and of copies of a member that its outer class does not mean. */
public class DeclaringClasses {
    static class Member {
        class Inner { }
    }

    static Class<?> copy(ClassLoader parent, byte[] bytes) {
        return new ClassLoader(parent) {
            Class<?> define() { return defineClass(null, bytes, 0, bytes.length); }
        }.define();
    }

    public static void main(String[] args) throws Exception {
        class Local { }
        Runnable lambda = () -> { };
        byte[] member = DeclaringClasses.class.getResourceAsStream("DeclaringClasses$Member.class").readAllBytes();
        Class<?>[] classes = {
            DeclaringClasses.class, Member.class, Member.Inner.class, Local.class, lambda.getClass(), int.class, Member[].class, Map.Entry.class,
            MethodHandles.lookup().defineHiddenClass(member, false).lookupClass(), copy(null, member), copy(ClassLoader.getSystemClassLoader(), member),
        };
        for (int i = 0; i < 2 * classes.length; i++) {
            try {
                System.out.println(classes[i / 2].getDeclaringClass());
            } catch (LinkageError e) {
                System.out.println(e.getClass());
            }
        }
    }
}
