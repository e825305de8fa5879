import java.net.URL;
import java.net.URLClassLoader;

/** A loader asks its parent first, so a class is defined by the highest loader that can see it. */
public class Delegation {
    static void ask(String name, ClassLoader parent) throws Exception {
        URL[] here = {Delegation.class.getProtectionDomain().getCodeSource().getLocation()};
        try (URLClassLoader loader = new URLClassLoader(name, here, parent)) {
            for (String wanted : new String[] {"java.lang.String", "java.sql.Date", "Delegation"}) {
                ClassLoader definer = loader.loadClass(wanted).getClassLoader();
                System.out.println(name + " gets " + wanted + " from " + (definer == null ? "boot" : definer.getName()));
            }
        }
    }

    public static void main(String[] args) throws Exception {
        ask("child", ClassLoader.getSystemClassLoader());
        ask("sibling", ClassLoader.getPlatformClassLoader());
    }
}
