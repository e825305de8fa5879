import java.security.Permission;

/** Runs under a security manager that traps exit and keeps one package to itself. */
@SuppressWarnings("removal")
public class Guarded {
    public static void main(String[] args) {
        System.setSecurityManager(new SecurityManager() {
            @Override
            public void checkPermission(Permission permission) {
                if (permission.getName().startsWith("exitVM")) throw new SecurityException(permission.getName());
            }

            @Override
            public void checkPackageAccess(String name) {
                if (name.equals("java.util.zip")) throw new SecurityException(name);
            }
        });
        for (Runnable action : new Runnable[] {() -> System.exit(3), () -> new java.util.zip.CRC32(), () -> new java.util.BitSet()}) {
            try {
                action.run();
                System.out.println("allowed");
            } catch (SecurityException e) {
                System.out.println(e.getMessage());
            }
        }
    }
}
