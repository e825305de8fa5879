import java.lang.invoke.MethodHandles;

/** Takes one class through loading, linking and initialisation, a step at a time. */
public class Phases {
    static class Subject {
        static int value;

        static {
            System.out.println("its initialiser finds the prepared value " + value);
            value = 42;
        }
    }

    public static void main(String[] args) throws ReflectiveOperationException {
        Class<?> subject = Class.forName("Phases$Subject", false, Phases.class.getClassLoader());
        System.out.println("loaded");
        subject.getDeclaredFields();
        System.out.println("verified and prepared");
        MethodHandles.lookup().ensureInitialized(subject);
        System.out.println("initialised to " + Subject.value);
    }
}
