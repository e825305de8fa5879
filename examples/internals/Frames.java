/** Walks the stack from an interpreted method, and again once its callers have been compiled into one frame. */
public class Frames {
    static int inner(int turn) {
        if (turn % 1_000_000 == 0) {
            System.out.println("frames " + StackWalker.getInstance().walk(
                frames -> frames.map(frame -> frame.getMethodName() + "@" + frame.getByteCodeIndex()).toList()));
        }
        return turn;
    }

    static int outer(int turn) {
        return inner(turn) + 1;
    }

    public static void main(String[] args) {
        for (int turn = 0; turn <= 1_000_000; turn++) outer(turn);
    }
}
