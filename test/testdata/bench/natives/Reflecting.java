import java.io.*;
import java.lang.invoke.*;
import java.lang.reflect.*;
import java.util.*;
import java.util.function.IntUnaryOperator;

// Core reflection, method handles, proxies and serialization.
public class Reflecting {
    @Deprecated
    public static class Bean implements Serializable {
        public int number;
        public String name = "bean";
        public List<Bean> friends = new ArrayList<>();

        public int plus(int other) { return number + other; }
    }

    public static void main(String[] args) throws Throwable {
        Cases cases = new Cases(args);
        Bean bean = new Bean();
        MethodHandles.Lookup lookup = MethodHandles.lookup();
        MethodType intToInt = MethodType.methodType(int.class, int.class);
        cases.time("invoke", 1_500_000, count -> {
            Method plus = Bean.class.getMethod("plus", int.class);
            Constructor<Bean> constructor = Bean.class.getConstructor();
            long sum = 0;
            for (int i = 0; i < count; i++) sum += (Integer) plus.invoke(constructor.newInstance(), i);
            return sum;
        });
        cases.time("fields", 3_000_000, count -> {
            Field number = Bean.class.getField("number"), name = Bean.class.getField("name");
            long sum = 0;
            for (int i = 0; i < count; i++) {
                number.setInt(bean, i);
                sum += number.getInt(bean) + ((String) name.get(bean)).length();
            }
            return sum;
        });
        cases.time("arrays", 300_000, count -> {
            long sum = 0;
            for (int i = 0; i < count; i++) {
                Object array = Array.newInstance(i % 2 == 0 ? int.class : Integer.class, 4);
                Array.set(array, 1, i);
                sum += (Integer) Array.get(array, 1) + Array.getLength(array);
            }
            return sum;
        });
        Class<?>[] classes = {Bean.class, String.class, ArrayList.class, Map.Entry.class, Thread.State.class, int[].class};
        cases.time("class-queries", 1_000_000, count -> {
            long sum = 0;
            for (int i = 0; i < count; i++) {
                Class<?> c = classes[i % classes.length];
                sum += c.getModifiers() + (c.isInterface() ? 1 : 0) + (c.getSuperclass() == null ? 2 : 0) + (c.isArray() ? 3 : 0) + (c.isPrimitive() ? 4 : 0)
                    + (Serializable.class.isAssignableFrom(c) ? 5 : 0) + (c.isInstance(bean) ? 6 : 0) + (c.isEnum() ? 7 : 0);
            }
            return sum;
        });
        cases.time("look-ups", 50_000, count -> {
            long sum = 0;
            for (int i = 0; i < count; i++) {
                Class<?> c = Class.forName(classes[i % classes.length].getName());
                sum += c.getMethod("hashCode").getName().length()
                    + c.getDeclaredFields().length + c.getAnnotations().length + (c.getEnclosingClass() == null ? 0 : 1) + (c.isAnonymousClass() ? 1 : 0);
            }
            return sum;
        });
        cases.time("handles", 3_000_000, count -> {
            MethodHandle plus = lookup.findVirtual(Bean.class, "plus", intToInt), bound = plus.bindTo(bean);
            VarHandle number = lookup.findVarHandle(Bean.class, "number", int.class);
            long sum = 0;
            for (int i = 0; i < count; i++) {
                number.set(bean, i);
                sum += (int) plus.invokeExact(bean, i) + (long) bound.invoke(i);
            }
            return sum;
        });
        cases.time("new-handles", 10_000, count -> {
            long sum = 0;
            for (int i = 0; i < count; i++) sum += (int) MethodHandles.insertArguments(lookup.findVirtual(Bean.class, "plus", intToInt), 1, i).invoke(bean);
            return sum;
        });
        cases.time("new-lambdas", 300, count -> {
            MethodHandle abs = lookup.findStatic(Math.class, "abs", intToInt);
            long sum = 0;
            for (int i = 0; i < count; i++) {
                CallSite site = LambdaMetafactory.metafactory(lookup, "applyAsInt", MethodType.methodType(IntUnaryOperator.class), intToInt, abs, intToInt);
                sum += ((IntUnaryOperator) site.getTarget().invoke()).applyAsInt(-i);
            }
            return sum;
        });
        cases.time("proxies", 1_500_000, count -> {
            IntUnaryOperator target = i -> i + 1, proxy = (IntUnaryOperator) Proxy.newProxyInstance(Bean.class.getClassLoader(),
                new Class<?>[] {IntUnaryOperator.class}, (self, method, arguments) -> method.invoke(target, arguments));
            long sum = 0;
            for (int i = 0; i < count; i++) sum += proxy.applyAsInt(i);
            return sum;
        });
        cases.time("serialization", 500, count -> {
            for (int i = 0; i < 20; i++) bean.friends.add(new Bean());
            long sum = 0;
            for (int i = 0; i < count; i++) {
                ByteArrayOutputStream bytes = new ByteArrayOutputStream();
                new ObjectOutputStream(bytes).writeObject(bean);
                sum += ((Bean) new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray())).readObject()).friends.size();
            }
            return sum;
        });
    }
}
