package surface;

import java.lang.reflect.*;
import java.util.*;

/**
 * Runs a jcstress test as a program: AsProgram CLASS only|never OUTCOME... fails if the outcome is not, or is, among those.
 * The annotations are not there at run time, so each public method but the one called arbiter is an actor.
 */
public class AsProgram {
    public static void main(String[] args) throws Exception {
        Class<?> test = Class.forName(args[0]);
        Map<Class<?>, Object> objects = new HashMap<>();
        List<Thread> actors = new ArrayList<>();
        Runnable arbiter = () -> {};
        Object state = test.getConstructor().newInstance(), result = null;
        for (Method method : test.getDeclaredMethods()) {
            if (method.getModifiers() != Modifier.PUBLIC && method.getModifiers() != (Modifier.PUBLIC | Modifier.SYNCHRONIZED)) continue;
            List<Object> given = new ArrayList<>();
            for (Class<?> type : method.getParameterTypes()) {
                if (!objects.containsKey(type)) objects.put(type, type.getConstructor().newInstance());
                given.add(objects.get(type));
                if (type.getName().endsWith("_Result")) result = objects.get(type);
            }
            Object[] arguments = given.toArray();
            Runnable call = () -> {
                try { method.invoke(state, arguments); } catch (ReflectiveOperationException e) { throw new IllegalStateException(e); }
            };
            if (!method.getName().equals("arbiter")) actors.add(new Thread(call, method.getName())); else arbiter = call;
        }
        for (Thread actor : actors) actor.start();
        for (Thread actor : actors) actor.join();
        arbiter.run();
        StringJoiner outcome = new StringJoiner(", ");
        for (Field field : result.getClass().getFields()) outcome.add(String.valueOf(field.get(result)));
        if (Arrays.asList(args).subList(2, args.length).contains(outcome.toString()) == args[1].equals("never")) throw new AssertionError(outcome);
    }
}
