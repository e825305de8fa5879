import com.sun.source.tree.*;
import com.sun.source.util.JavacTask;
import java.io.IOException;
import java.nio.file.*;
import java.util.*;
import javax.tools.*;

/**
 * Compiles a program in a source file by the rules of the java launcher, under which the file may have any name
 * and may start with "#!". Unlike there, it and the sources around it may start with a byte-order mark.
 *
 * <p>Arguments: the file, a copy of its text in UTF-8, the output directory, whether the sources around it may be
 * used, and javac's options. Beside the classes it writes ".report", whose lines are the main class, the root of
 * the sources or nothing, and each package that the compiler looked into.
 */
class CompileProgram {
    public static void main(String[] args) throws IOException {
        Path file = Path.of(args[0]), output = Path.of(args[2]);
        JavaFileObject source = sourceOf(file, unmarked(Files.readString(Path.of(args[1]))));
        List<String> options = List.of(args).subList(4, args.length);
        JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();
        StandardJavaFileManager files = compiler.getStandardFileManager(null, null, null);
        Set<String> packages = new TreeSet<>();
        JavaFileManager recorder = new ForwardingJavaFileManager<>(files) {
            @Override
            public Iterable<JavaFileObject> list(Location where, String name, Set<JavaFileObject.Kind> kinds, boolean deep)
                    throws IOException {
                packages.add(name);
                List<JavaFileObject> found = new ArrayList<>();
                for (JavaFileObject each : super.list(where, name, kinds, deep)) {
                    found.add(each.getKind() == JavaFileObject.Kind.SOURCE ? new Neighbour(each) : each);
                }
                return found;
            }

            @Override
            public String inferBinaryName(Location where, JavaFileObject object) {
                return super.inferBinaryName(where, object instanceof Neighbour n ? n.file() : object);
            }

            @Override
            public boolean contains(Location where, FileObject object) throws IOException {
                return object == source || super.contains(where, object instanceof Neighbour n ? n.file() : object);
            }
        };
        try {
            JavacTask parser = (JavacTask) compiler.getTask(null, files, ignored -> {}, options, null, List.of(source));
            CompilationUnitTree unit = parser.parse().iterator().next();
            String packageName = unit.getPackageName() == null ? "" : unit.getPackageName().toString();
            Path root = Boolean.parseBoolean(args[3]) ? rootOf(file, packageName) : null;
            files.setLocationFromPaths(StandardLocation.SOURCE_PATH, root == null ? List.of() : List.of(root));
            files.setLocationFromPaths(StandardLocation.CLASS_OUTPUT, List.of(output));
            if (!compiler.getTask(null, recorder, null, options, null, List.of(source)).call()) System.exit(1);

            String main = (packageName.isEmpty() ? "" : packageName + ".") + mainClass(unit, root == null ? null : file);
            List<String> report = new ArrayList<>(List.of(main, root == null ? "" : root.toString()));
            report.addAll(packages);
            Files.write(output.resolve(".report"), report);
        } catch (IllegalArgumentException e) {
            System.err.println(e.getMessage());
            System.exit(1);
        }
    }

    static String unmarked(String text) {
        return text.startsWith("\uFEFF") ? text.substring(1) : text;
    }

    static class Neighbour extends ForwardingJavaFileObject<JavaFileObject> {
        Neighbour(JavaFileObject file) {
            super(file);
        }

        JavaFileObject file() {
            return fileObject;
        }

        @Override
        public CharSequence getCharContent(boolean ignoreEncodingErrors) throws IOException {
            return unmarked(super.getCharContent(ignoreEncodingErrors).toString());
        }
    }

    static JavaFileObject sourceOf(Path file, String text) {
        boolean script = text.startsWith("#!") && !file.toString().endsWith(".java");
        return new SimpleJavaFileObject(file.toUri(), JavaFileObject.Kind.SOURCE) {
            @Override
            public String getName() {
                return file.toString();
            }

            @Override
            public CharSequence getCharContent(boolean ignoreEncodingErrors) {
                return script ? text.replaceFirst(".*", "") : text;
            }

            @Override
            public boolean isNameCompatible(String simpleName, Kind kind) {
                return kind == Kind.SOURCE && !simpleName.equals("module-info") && !simpleName.equals("package-info");
            }
        };
    }

    /** The directory that a file's package starts in, or null if the file is not where its package says. */
    static Path rootOf(Path file, String packageName) {
        Path directory = file.toAbsolutePath().normalize().getParent();
        if (packageName.isEmpty()) return directory;
        Path suffix = Path.of(packageName.replace('.', '/'));
        if (!directory.endsWith(suffix)) return null;
        for (int i = 0; i < suffix.getNameCount(); i++) directory = directory.getParent();
        return directory;
    }

    /** The first class; or, if that has no main method, one that is named after the given file. */
    static String mainClass(CompilationUnitTree unit, Path file) {
        List<ClassTree> classes = new ArrayList<>();
        for (Tree declaration : unit.getTypeDecls()) {
            if (declaration instanceof ClassTree c) classes.add(c);
        }
        if (classes.isEmpty()) throw new IllegalArgumentException("error: no class declared in source file");
        ClassTree chosen = classes.get(0);
        if (file != null && chosen.getMembers().stream().noneMatch(m -> m instanceof MethodTree t && t.getName().contentEquals("main"))) {
            for (ClassTree c : classes) {
                if (file.endsWith(c.getSimpleName() + ".java")) chosen = c;
            }
        }
        return chosen.getSimpleName().toString();
    }
}
