import static com.google.common.collect.testing.features.CollectionFeature.*;

import com.google.common.collect.testing.*;
import com.google.common.collect.testing.features.*;
import java.util.*;
import java.util.concurrent.*;
import java.util.function.Function;
import junit.framework.TestResult;

/** Guava's generated test suites, on the collections of java.util.concurrent. */
public class ConcurrentCollections {
    static void run(FeatureSpecificTestSuiteBuilder<?, ?> builder, String name, Feature<?>... features) {
        TestResult result = new TestResult();
        builder.named(name);
        builder.withFeatures(features);
        builder.withFeatures(CollectionSize.ANY, SERIALIZABLE);
        builder.createTestSuite().run(result);
        System.out.println(name + ": " + result.runCount() + " run");
        for (var failures : List.of(result.failures(), result.errors())) {
            for (var failure : Collections.list(failures)) System.out.println("  failed " + failure.failedTest());
        }
    }

    static <M extends Map<String, String>> M filled(M map, Map.Entry<String, String>[] entries) {
        for (var entry : entries) map.put(entry.getKey(), entry.getValue());
        return map;
    }

    static void queue(String name, Function<List<String>, Queue<String>> make) {
        run(QueueTestSuiteBuilder.using(new TestStringQueueGenerator() {
            protected Queue<String> create(String[] elements) {
                return make.apply(Arrays.asList(elements));
            }
        }), name, GENERAL_PURPOSE);
    }

    public static void main(String[] args) {
        run(ConcurrentMapTestSuiteBuilder.using(new TestStringMapGenerator() {
            protected Map<String, String> create(Map.Entry<String, String>[] entries) {
                return filled(new ConcurrentHashMap<>(), entries);
            }
        }), "ConcurrentHashMap", MapFeature.GENERAL_PURPOSE, SUPPORTS_ITERATOR_REMOVE);
        run(ConcurrentNavigableMapTestSuiteBuilder.using(new TestStringSortedMapGenerator() {
            protected SortedMap<String, String> create(Map.Entry<String, String>[] entries) {
                return filled(new ConcurrentSkipListMap<>(), entries);
            }
        }), "ConcurrentSkipListMap", MapFeature.GENERAL_PURPOSE, SUPPORTS_ITERATOR_REMOVE, KNOWN_ORDER);
        run(NavigableSetTestSuiteBuilder.using(new TestStringSortedSetGenerator() {
            protected SortedSet<String> create(String[] elements) {
                return new ConcurrentSkipListSet<>(Arrays.asList(elements));
            }
        }), "ConcurrentSkipListSet", SetFeature.GENERAL_PURPOSE, KNOWN_ORDER);
        run(ListTestSuiteBuilder.using(new TestStringListGenerator() {
            protected List<String> create(String[] elements) {
                return new CopyOnWriteArrayList<>(elements);
            }
        }), "CopyOnWriteArrayList", ListFeature.SUPPORTS_ADD_WITH_INDEX, ListFeature.SUPPORTS_REMOVE_WITH_INDEX,
                ListFeature.SUPPORTS_SET, SUPPORTS_ADD, SUPPORTS_REMOVE, ALLOWS_NULL_VALUES);
        run(SetTestSuiteBuilder.using(new TestStringSetGenerator() {
            protected Set<String> create(String[] elements) {
                return new CopyOnWriteArraySet<>(Arrays.asList(elements));
            }
        }), "CopyOnWriteArraySet", SUPPORTS_ADD, SUPPORTS_REMOVE, ALLOWS_NULL_VALUES, KNOWN_ORDER);
        queue("ArrayBlockingQueue", elements -> new ArrayBlockingQueue<>(100, false, elements));
        queue("ConcurrentLinkedDeque", ConcurrentLinkedDeque::new);
        queue("ConcurrentLinkedQueue", ConcurrentLinkedQueue::new);
        queue("LinkedBlockingDeque", LinkedBlockingDeque::new);
        queue("LinkedBlockingQueue", LinkedBlockingQueue::new);
        queue("LinkedTransferQueue", LinkedTransferQueue::new);
        queue("PriorityBlockingQueue", PriorityBlockingQueue::new);
    }
}
