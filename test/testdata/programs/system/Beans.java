// vm: -Xmx64m

import com.sun.management.GarbageCollectionNotificationInfo;
import com.sun.management.HotSpotDiagnosticMXBean;
import com.sun.management.UnixOperatingSystemMXBean;
import java.lang.management.*;
import java.util.*;
import java.util.concurrent.*;
import java.util.concurrent.locks.*;
import javax.management.*;
import javax.management.openmbean.CompositeData;

/** What the management beans say of locks, threads, collections and the machine. */
public class Beans {
    static final com.sun.management.ThreadMXBean THREADS = (com.sun.management.ThreadMXBean) ManagementFactory.getThreadMXBean();
    static volatile Object sink;

    public static void main(String[] args) throws Exception {
        locks();
        deadlock();
        meters();
        collections();
        machine();
        everyAttribute();
    }

    static Thread blocked(String name, Thread.State state, Callable<?> task) throws InterruptedException {
        Thread thread = new Thread(new FutureTask<>(task), name);
        thread.setDaemon(true);
        thread.start();
        while (thread.getState() != state) Thread.sleep(1);
        return thread;
    }

    static synchronized Object nest(Object first, Object second, Object waited) throws InterruptedException {
        synchronized (first) {
            synchronized (second) {
                return await(waited);
            }
        }
    }

    static Object await(Object waited) throws InterruptedException {
        synchronized (waited) {
            while (true) waited.wait();
        }
    }

    static void describe(Thread thread) {
        ThreadInfo info = THREADS.getThreadInfo(new long[] {thread.getId()}, true, true)[0];
        System.out.println(info.getThreadName() + " " + info.getThreadState() + " on " + info.getLockInfo().getClassName()
                + " of " + info.getLockOwnerName());
        System.out.println(Arrays.stream(info.getLockedMonitors())
                .map(m -> m.getClassName() + " in " + m.getLockedStackFrame().getMethodName()).sorted().toList());
        System.out.println(Arrays.stream(info.getLockedSynchronizers()).map(LockInfo::getClassName).toList());
    }

    static void locks() throws Exception {
        Object first = new int[0], second = new StringBuilder(), waited = new BitSet();
        THREADS.setThreadContentionMonitoringEnabled(true);
        describe(blocked("waiter", Thread.State.WAITING, () -> nest(first, second, waited)));
        Thread entrant = blocked("entrant", Thread.State.BLOCKED, () -> nest(first, second, waited));
        describe(entrant);
        Thread.sleep(20);
        ThreadInfo info = THREADS.getThreadInfo(entrant.getId());
        System.out.println("blocked: " + (info.getBlockedCount() > 0) + " " + (info.getBlockedTime() >= 10) + " " + info.getStackTrace().length);
        System.out.println("no such thread: " + THREADS.getThreadInfo(1 << 30) + " " + THREADS.getThreadCpuTime(1 << 30));
        System.out.println("no deadlock: " + Arrays.toString(THREADS.findDeadlockedThreads()));
    }

    static void deadlock() throws Exception {
        Lock lock = new ReentrantLock();
        Object monitor = new long[0];
        Semaphore go = new Semaphore(0);
        Thread left = blocked("left", Thread.State.WAITING, () -> {
            lock.lock();
            go.acquire();
            synchronized (monitor) {
                return null;
            }
        });
        Thread right = blocked("right", Thread.State.WAITING, () -> {
            synchronized (monitor) {
                lock.lock();
                return null;
            }
        });
        go.release();
        while (left.getState() != Thread.State.BLOCKED) Thread.sleep(1);
        System.out.println("deadlocked: " + THREADS.findDeadlockedThreads().length + " " + THREADS.findMonitorDeadlockedThreads());
        System.out.println(THREADS.getThreadInfo(left.getId()).getLockOwnerName() + " " + THREADS.getThreadInfo(right.getId()).getLockOwnerName());
        System.out.println(THREADS.getThreadInfo(new long[] {left.getId()}, false, true)[0].getLockedSynchronizers()[0].getClassName());
    }

    static void meters() throws Exception {
        long bytes = THREADS.getCurrentThreadAllocatedBytes();
        for (int i = 0; i < 100_000; i++) sink = new byte[1000];
        System.out.println("allocated MB: " + (THREADS.getCurrentThreadAllocatedBytes() - bytes) / 10_000_000 * 10);
        long time = THREADS.getCurrentThreadCpuTime();
        Thread.sleep(300);
        System.out.println("sleep is free: " + (THREADS.getCurrentThreadCpuTime() - time < 250_000_000));
        int live = THREADS.getThreadCount();
        long started = THREADS.getTotalStartedThreadCount();
        blocked("brief", Thread.State.TERMINATED, () -> null).join();
        System.out.println("started: " + (THREADS.getTotalStartedThreadCount() - started) + " " + (THREADS.getPeakThreadCount() > live));
    }

    static void collections() throws Exception {
        BlockingQueue<GarbageCollectionNotificationInfo> notices = new LinkedBlockingQueue<>();
        for (GarbageCollectorMXBean collector : ManagementFactory.getGarbageCollectorMXBeans()) {
            ((NotificationEmitter) collector).addNotificationListener(
                    (n, handback) -> notices.add(GarbageCollectionNotificationInfo.from((CompositeData) n.getUserData())), null, null);
        }
        System.gc();
        GarbageCollectionNotificationInfo notice;
        do notice = notices.take(); while (!notice.getGcAction().equals("end of major GC") || !notice.getGcCause().equals("System.gc()"));
        for (MemoryPoolMXBean pool : ManagementFactory.getMemoryPoolMXBeans()) {
            if (pool.getName().contains("Eden")) {
                System.out.println("eden: " + notice.getGcInfo().getMemoryUsageAfterGc().get(pool.getName()).getUsed()
                        + " " + (pool.getPeakUsage().getUsed() > 0) + " " + pool.getType());
            }
        }
    }

    static void machine() {
        UnixOperatingSystemMXBean system = (UnixOperatingSystemMXBean) ManagementFactory.getOperatingSystemMXBean();
        System.out.println("machine: " + (system.getTotalMemorySize() >= system.getFreeMemorySize()) + " " + (system.getProcessCpuTime() > 0)
                + " " + (system.getOpenFileDescriptorCount() >= 3) + " " + (system.getCpuLoad() <= 1) + " " + (system.getProcessCpuLoad() <= 1));
        System.out.println(ManagementFactory.getPlatformMXBean(HotSpotDiagnosticMXBean.class).getVMOption("MaxHeapSize").getValue());
    }

    /** Reads all that a JMX console would. */
    static void everyAttribute() throws Exception {
        MBeanServer server = ManagementFactory.getPlatformMBeanServer();
        for (ObjectName name : server.queryNames(null, null)) {
            for (MBeanAttributeInfo attribute : server.getMBeanInfo(name).getAttributes()) {
                try {
                    server.getAttribute(name, attribute.getName());
                } catch (RuntimeMBeanException e) {
                    if (!(e.getCause() instanceof UnsupportedOperationException)) throw e;
                }
            }
        }
        System.out.println(server.isRegistered(new ObjectName("java.lang:type=Threading")));
    }
}
