package words;

import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

public class Counter {
    public static Map<String, Long> count(List<String> lines) {
        return lines.parallelStream()
                .flatMap(line -> Stream.of(line.split(" ")))
                .collect(Collectors.groupingByConcurrent(word -> word, Collectors.counting()));
    }
}
