import com.microsoft.gctoolkit.event.g1gc.G1GCPauseEvent;
import com.microsoft.gctoolkit.event.generational.GenerationalGCPauseEvent;
import com.microsoft.gctoolkit.event.jvm.JVMEvent;
import com.microsoft.gctoolkit.jvm.Diary;
import com.microsoft.gctoolkit.message.*;
import com.microsoft.gctoolkit.parser.*;
import com.microsoft.gctoolkit.parser.jvm.UnifiedDiarizer;
import com.tagtraum.perf.gcviewer.imp.DataReaderFacade;
import com.tagtraum.perf.gcviewer.model.*;
import java.nio.file.*;
import java.util.*;

/** Prints how many pauses GCToolKit and then GCViewer find in a log, and their total length in seconds. */
public class CountPauses {
    static void toolKit(List<String> lines) {
        UnifiedDiarizer diarizer = new UnifiedDiarizer();
        lines.forEach(diarizer::diarize);
        Diary diary = diarizer.getDiary();
        GCLogParser parser = diary.isG1GC() ? new UnifiedG1GCParser() : new UnifiedGenerationalParser();
        DoubleSummaryStatistics pauses = new DoubleSummaryStatistics();
        parser.diary(diary);
        parser.publishTo(new JVMEventChannel() {
            public void registerListener(JVMEventChannelListener listener) {}

            public void close() {}

            public void publish(ChannelName channel, JVMEvent event) {
                if (event instanceof G1GCPauseEvent || event instanceof GenerationalGCPauseEvent) pauses.accept(event.getDuration());
            }
        });
        lines.forEach(parser::receive);
        parser.receive(GCLogParser.END_OF_DATA_SENTINEL);
        System.out.println(pauses.getCount() + " " + pauses.getSum());
    }

    public static void main(String[] args) throws Exception {
        toolKit(Files.readAllLines(Path.of(args[0])));
        GCModel model = new DataReaderFacade().loadModel(new GcResourceFile(args[0]));
        System.out.println(model.getPause().getN() + " " + model.getPause().getSum());
    }
}
