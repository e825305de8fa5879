/** Double-checked locking without volatile. `ajvm check` shows how it fails. */
public class LazySettings {
    static class Settings {
        int timeout = 30;
    }

    static Settings settings;

    static Settings get() {
        Settings seen = settings;
        if (seen != null) return seen;
        synchronized (LazySettings.class) {
            if (settings == null) settings = new Settings();
            return settings;
        }
    }

    public static void main(String[] args) {
        new Thread(LazySettings::get, "loader").start();
        int timeout = get().timeout;
        assert timeout == 30 : "timeout is " + timeout;
    }
}
