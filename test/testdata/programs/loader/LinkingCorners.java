import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.module.Configuration;
import java.lang.module.ModuleDescriptor;
import java.lang.module.ModuleFinder;
import java.lang.module.ModuleReader;
import java.lang.module.ModuleReference;
import java.util.Optional;
import java.util.Set;

/** Rules of linking and initialisation that javac's output for one loader seldom meets. */
public class LinkingCorners extends LinkageErrors {
    static final String RETURNS_OBJECT = "()Ljava/lang/Object;";
    static final int STATIC = 9, SIPUSH = 0x11, POP = 0x57, IFEQ = 0x99, GOTO = 0xa7;
    static final int IRETURN = 0xac, ARETURN = 0xb0, RETURN = 0xb1, GETSTATIC = 0xb2, INVOKESTATIC = 0xb8;

    static class Registry {
        static final Object SEEN = constantOfSubclass();

        static Object constantOfSubclass() {
            try {
                return Registered.class.getField("NAME").get(null);
            } catch (ReflectiveOperationException e) {
                return e;
            }
        }
    }

    static class Registered extends Registry {
        public static final String NAME = "constant";
    }

    static class Broken {
        static int value = 1 / Integer.parseInt("0");
    }

    static class Heir extends Broken {}

    static void causes(String label, Action action) {
        StringBuilder chain = new StringBuilder(label + ":");
        try {
            action.run();
        } catch (Throwable thrown) {
            for (Throwable t = thrown; t != null; t = t.getCause()) chain.append(" " + t.getClass().getSimpleName());
        }
        System.out.println(chain);
    }

    /** The result is widened to an int again before anything else could narrow it. */
    static Object narrowed(String type, int... code) throws Throwable {
        Cf c = new Cf("A").version(49).method(STATIC, "narrow", "()" + type, code);
        return new CfLoader(c.method(STATIC, "run", "()I", INVOKESTATIC, 0, c.ref(10, "A", "narrow", "()" + type), IRETURN)).run("A");
    }

    /** A class without stack maps, in which values of two types meet. */
    static Cf merging(String first, String second) {
        Cf c = new Cf("A").version(49).field(STATIC, "x", first).field(STATIC, "y", second);
        int x = c.ref(9, "A", "x", first), y = c.ref(9, "A", "y", second);
        return c.method(STATIC, "run", RETURNS_OBJECT, 0x03, IFEQ, 0, 9, GETSTATIC, 0, y, GOTO, 0, 6, GETSTATIC, 0, x, ARETURN);
    }

    /** Like a bundle's loader, it sees only some classes of another. */
    static CfLoader importing(ClassLoader exporter, String hidden, Cf... own) {
        return new CfLoader(own) {
            @Override
            protected Class<?> findClass(String name) throws ClassNotFoundException {
                return defs.containsKey(name) || name.equals(hidden) ? super.findClass(name) : exporter.loadClass(name);
            }
        };
    }

    static Configuration moduleWith(String packageName) {
        ModuleReference module = new ModuleReference(ModuleDescriptor.newModule("m").packages(Set.of(packageName)).build(), null) {
            @Override
            public ModuleReader open() {
                throw new UnsupportedOperationException();
            }
        };
        ModuleFinder finder = new ModuleFinder() {
            @Override
            public Optional<ModuleReference> find(String name) {
                return Optional.of(module).filter(m -> name.equals("m"));
            }

            @Override
            public Set<ModuleReference> findAll() {
                return Set.of(module);
            }
        };
        return ModuleLayer.boot().configuration().resolve(finder, ModuleFinder.of(), Set.of("m"));
    }

    /** List inherits a method that a set has too. The call is tried cold, and hot with one receiver and with several. */
    static void inheritedInterfaceMethod(String name, String descriptor, int... warmings) throws Throwable {
        Cf c = new Cf("A");
        int method = c.ref(11, "java/util/List", name, descriptor);
        c.method(STATIC, "call", "(Ljava/lang/Object;)Ljava/lang/Object;", 0x2a, 0xb9, 0, method, 1, 0, ARETURN);
        Object[] lists = {new java.util.ArrayList<>(), new java.util.LinkedList<>(), new java.util.Vector<>()};
        java.util.Set<Object> set = new java.util.HashSet<>();
        set.stream();
        for (int kinds = 1; kinds <= lists.length; kinds += 2) {
            var call = new CfLoader(c).loadClass("A").getMethod("call", Object.class);
            for (int calls : warmings) {
                for (int i = 0; i < calls; i++) call.invoke(null, lists[i % kinds]);
                causes(name + " of a set as a list after " + calls, () -> call.invoke(null, set));
            }
        }
    }

    /** Only an interface call needs the implementation to be public, whichever call came first and however hot it is. */
    static void hiddenImplementation() throws Throwable {
        Cf c = new Cf("A");
        c.method(STATIC, "virtual", "(LBase;)I", 0x2a, 0xb6, 0, c.ref(10, "Base", "get", "()I"), IRETURN);
        c.method(STATIC, "inter", "(LBase;)I", 0x2a, 0xb9, 0, c.ref(11, "I", "get", "()I"), 1, 0, IRETURN);
        java.util.List<Cf> classes = new java.util.ArrayList<>(java.util.List.of(c,
                new Cf("I").access(0x601).method(0x401, "get", "()I"), new Cf("Base").access(0x421).implement("I").constructor(OBJECT)));
        int[] access = {0, 4, 1, 1, 1};
        for (int i = 0; i < access.length; i++) classes.add(new Cf("C" + i, "Base").constructor("Base").method(access[i], "get", "()I", SIPUSH, 0, i, IRETURN));
        CfLoader loader = new CfLoader(classes.toArray(Cf[]::new));
        Object[] receivers = new Object[access.length];
        for (int i = 0; i < access.length; i++) receivers[i] = loader.loadClass("C" + i).getConstructor().newInstance();

        Class<?> base = loader.loadClass("Base");
        var lookup = MethodHandles.publicLookup();
        var get = java.lang.invoke.MethodType.methodType(int.class);
        MethodHandle[] calls = {
            lookup.findStatic(loader.loadClass("A"), "virtual", get.appendParameterTypes(base)), lookup.findVirtual(base, "get", get),
            lookup.findStatic(loader.loadClass("A"), "inter", get.appendParameterTypes(base)), lookup.findVirtual(loader.loadClass("I"), "get", get)
        };
        for (int warming : new int[] {0, 30_000}) {
            for (MethodHandle call : calls) {
                for (int i = 0; i < warming; i++) call.invoke(receivers[2 + i % 3]);
                StringBuilder results = new StringBuilder("hidden implementations after " + warming + ":");
                for (Object receiver : receivers) {
                    try {
                        results.append(" " + (int) call.invoke(receiver));
                    } catch (IncompatibleClassChangeError e) {
                        results.append(" refused");
                    }
                }
                System.out.println(results);
            }
        }
    }

    /** As for a method reference whose target has changed since it was compiled. */
    static void handleConstant(int kind, String owner, String name, String descriptor) {
        Cf c = new Cf("A");
        int method = c.ref(10, owner, name, descriptor);
        c.pool.put((byte) 15).put((byte) kind).putShort((short) method);
        c.method(STATIC, "run", RETURNS_OBJECT, 0x12, c.count++, ARETURN);
        k("a handle of kind " + kind + " for " + name, () -> new CfLoader(c).run("A"));
    }

    public static void main(String[] args) throws Throwable {
        new Registered();
        System.out.println("a superclass's initialiser sees " + Registry.SEEN);
        causes("failed superclass", Heir::new);
        causes("  again", () -> new Heir());

        Cf user = new Cf("User");
        CfLoader lacking = new CfLoader(user.method(STATIC, "run", "()V", INVOKESTATIC, 0, user.ref(10, "Gone", "m", "()V"), RETURN));
        causes("missing class", () -> lacking.run("User"));
        causes("  again", () -> lacking.run("User"));

        for (String type : "Z B C S".split(" ")) {
            System.out.println("ireturn of " + type + ": " + narrowed(type, SIPUSH, 0x81, 0x82, IRETURN) + " "
                    + narrowed(type, SIPUSH, 0x81, 0x82, 0x04, IFEQ, 0, 6, GOTO, 0, 5, POP, 0x04, IRETURN));
        }

        CfLoader exporter = new CfLoader(new Cf("Base"), new Cf("Left", "Base"), new Cf("Right", "Base"));
        k("merge to an unseen superclass", () -> importing(exporter, "Base", merging("LLeft;", "LRight;")).run("A"));
        k("merge of an interface and a missing class", () -> new CfLoader(merging("LGone;", "Ljava/lang/Runnable;")).run("A"));
        for (int version : new int[] {49, 52}) {
            Cf c = new Cf("A").version(version).method(STATIC, "m", "([I)Ljava/lang/Runnable;", 0x2a, ARETURN);
            load("an array as an interface in version " + version, c);
        }

        CfLoader framework = new CfLoader(new Cf("Shared"), new Cf("Base").method(1, "take", "(LShared;)V", RETURN));
        CfLoader plugin = importing(framework, "", new Cf("Shared"), new Cf("Plugin", "Base").method(1, "take", "(LShared;)V", RETURN));
        framework.loadClass("Shared");
        plugin.loadClass("Shared");
        k("an override with another loader's parameter", () -> Class.forName("Plugin", true, plugin));

        byte[] namesake = new Cf("Namesake").method(1, "self", "()LNamesake;", 0x2a, ARETURN).bytes();
        k("a hidden class as its namesake", () -> {
            MethodHandles.lookup().defineClass(namesake);
            MethodHandles.lookup().defineHiddenClass(namesake, true);
        });

        CfLoader busy = new CfLoader(new Cf("p/Early"));
        busy.loadClass("p.Early");
        k("a module over a package in use", () -> ModuleLayer.boot().defineModules(moduleWith("p"), name -> busy));

        inheritedInterfaceMethod("stream", "()Ljava/util/stream/Stream;", 0, 10, 1000, 30_000);
        inheritedInterfaceMethod("getClass", "()Ljava/lang/Class;", 0, 10, 100); // HotSpot's compilers drop this check
        hiddenImplementation();
        for (int kind : new int[] {5, 6}) {
            handleConstant(kind, "java/lang/Thread", "yield", "()V");
            handleConstant(kind, "java/lang/Thread", "run", "()V");
            handleConstant(kind, "java/lang/Thread", "exit", "()V");
            handleConstant(kind, "java/lang/Thread", "gone", "()V");
        }
        handleConstant(5, "[I", "clone", RETURNS_OBJECT);
        handleConstant(5, "java/lang/invoke/MethodHandle", "invokeExact", "(I)J");
        handleConstant(5, "java/lang/invoke/VarHandle", "get", "([II)I");

        causes("invokeExact by reflection", () ->
                MethodHandle.class.getMethod("invokeExact", Object[].class).invoke(MethodHandles.zero(int.class), (Object) args));
    }
}
