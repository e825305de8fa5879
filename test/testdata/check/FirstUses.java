import java.util.*;

/** Which class it names first depends on the schedule. It fails seldom, and shows an identity hash. With an argument it names them by reflection. */
public class FirstUses {
    static volatile int turn;

    static final class Late { }

    static Class<?> named(int which) {
        return switch (which) {
            case 1 -> ArrayList.class;
            case 2 -> HashMap.class;
            case 3 -> HashSet.class;
            case 4 -> StringBuilder.class;
            case 5 -> Late.class;
            default -> Object.class;
        };
    }

    public static void main(String[] args) throws Exception {
        String[] names = {"java.util.ArrayList", "java.util.HashMap", "java.util.HashSet", "java.lang.StringBuilder", "FirstUses$Late"};
        Thread counter = new Thread(() -> { for (int i = 1; i < 12; i++) turn = i; });
        counter.start();
        Class<?> used = args.length > 0 ? Class.forName(names[turn % names.length]) : named(turn);
        int first = turn, second = turn;
        counter.join();
        if (first == 9 && second == 10) throw new AssertionError(used + " " + new Object().hashCode());
    }
}
