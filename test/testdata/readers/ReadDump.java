import java.io.File;
import java.util.*;
import org.graalvm.visualvm.lib.jfluid.heap.*;

/** Prints what VisualVM's reader finds in a dump of Leak. */
public class ReadDump {
    static int dangling(Heap heap, List<FieldValue> fields) {
        int count = 0;
        for (FieldValue field : fields) {
            if (field instanceof ObjectFieldValue reference && !field.getValue().equals("0") && reference.getInstance() == null) count++;
        }
        return count;
    }

    public static void main(String[] args) throws Exception {
        Heap heap = HeapFactory.createHeap(new File(args[0]));
        JavaClass leak = heap.getJavaClassByName("Leak");
        System.out.println("mark " + Long.toHexString((Long) leak.getValueOfStaticField("MARK")));
        System.out.println("loader " + leak.getClassLoader().getJavaClass().getName());
        System.out.println("large " + ((PrimitiveArrayInstance) leak.getValueOfStaticField("large")).getValues().get(299_999));
        System.out.println("property " + heap.getSystemProperties().getProperty("colour"));

        Instance head = (Instance) leak.getValueOfStaticField("head");
        System.out.println("fields " + Arrays.stream("z b c s i f d".split(" ")).map(head::getValueOfField).toList());
        long count = (Long) leak.getValueOfStaticField("count"), expected = count;
        for (Instance node = head; node != null; node = (Instance) node.getValueOfField("next")) {
            String last = ((PrimitiveArrayInstance) node.getValueOfField("numbers")).getValues().get(999);
            if ((Long) node.getValueOfField("serial") != --expected || Long.parseLong(last) != expected) throw new AssertionError(expected);
        }
        System.out.println("whole list " + (count > 1000 && expected == 0));
        System.out.println("retains the list " + (head.getRetainedSize() > 4000 * count));

        int dangling = 0;
        for (JavaClass type : heap.getAllClasses()) {
            dangling += dangling(heap, type.getStaticFieldValues());
            for (Instance instance : type.getInstances()) dangling += dangling(heap, instance.getFieldValues());
        }
        System.out.println("dangling " + dangling);

        Instance local = heap.getJavaClassByName("Leak$Local").getInstances().get(0);
        JavaFrameGCRoot root = (JavaFrameGCRoot) heap.getGCRoots(local).iterator().next();
        StackTraceElement[] stack = root.getThreadGCRoot().getStackTrace();
        System.out.println("local of " + stack[root.getFrameNumber()].getMethodName() + " under " + stack[stack.length - 1]);
    }
}
