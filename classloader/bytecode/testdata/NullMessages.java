import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.lang.invoke.MethodType;
import java.lang.reflect.Field;
import java.lang.reflect.Method;

/**
 * Prints HotSpot's message for a NullPointerException at any instruction. Each input line is a class, a method, its
 * descriptor and some bcis. The message is computed from the top of the backtrace, so that is pointed at the instruction.
 * The answer is "?" for a class that cannot be linked.
 */
public class NullMessages {
    public static void main(String[] args) throws Exception {
        Field backtrace = Throwable.class.getDeclaredField("backtrace");
        Method message = NullPointerException.class.getDeclaredMethod("getExtendedNPEMessage");
        Method fields = Class.class.getDeclaredMethod("getDeclaredFields0", boolean.class);
        backtrace.setAccessible(true);
        message.setAccessible(true);
        fields.setAccessible(true);
        Field number = null;
        for (Field f : (Field[]) fields.invoke(Method.class, false)) if (f.getName().equals("slot")) number = f;
        number.setAccessible(true);

        NullPointerException e = new NullPointerException();
        Object[] top = (Object[]) backtrace.get(e);
        StringBuilder out = new StringBuilder();
        BufferedReader in = new BufferedReader(new InputStreamReader(System.in));
        for (String line; (line = in.readLine()) != null; ) {
            String[] words = line.split(" ");
            Class<?> c = Class.forName(words[0].replace('/', '.'), false, ClassLoader.getSystemClassLoader());
            Method[] methods;
            try {
                methods = c.getDeclaredMethods();
            } catch (LinkageError inaccessible) {
                out.append("?\n".repeat(words.length - 3));
                continue;
            }
            for (Method m : methods) {
                if (!m.getName().equals(words[1])) continue;
                if (!MethodType.methodType(m.getReturnType(), m.getParameterTypes()).descriptorString().equals(words[2])) continue;
                ((short[]) top[0])[0] = (short) number.getInt(m);
                ((Object[]) top[2])[0] = c;
                for (int i = 3; i < words.length; i++) {
                    ((int[]) top[1])[0] = Integer.parseInt(words[i]) << 16;
                    Object text = message.invoke(e);
                    out.append(text == null ? "" : text).append('\n');
                }
            }
        }
        System.out.print(out);
    }
}
