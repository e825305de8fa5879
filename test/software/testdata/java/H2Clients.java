import java.sql.*;
import java.util.*;
import java.util.concurrent.*;
import org.h2.tools.Server;

/** Four clients move money between accounts, through H2's server on the loopback interface. */
public class H2Clients {
    static Void transfer(String url, int seed) throws SQLException {
        Random random = new Random(seed);
        try (Connection c = DriverManager.getConnection(url);
                PreparedStatement add = c.prepareStatement("update account set balance = balance + ? where id = ?");
                PreparedStatement log = c.prepareStatement("insert into transfer values (?, ?, ?)")) {
            c.setAutoCommit(false);
            for (int i = 0; i < 3000; i++) {
                int from = random.nextInt(500), amount = random.nextInt(50);
                int[][] changes = {{-amount, from}, {amount, 500 + random.nextInt(500)}};
                for (int[] change : changes) {
                    add.setInt(1, change[0]);
                    add.setInt(2, change[1]);
                    add.executeUpdate();
                }
                log.setInt(1, from);
                log.setInt(2, amount);
                log.setString(3, "client " + seed);
                log.executeUpdate();
                if (i % 10 == 0) c.rollback();
                else c.commit();
            }
        }
        return null;
    }

    public static void main(String[] args) throws Exception {
        System.setProperty("h2.bindAddress", "127.0.0.1");
        Server server = Server.createTcpServer("-tcpPort", "0", "-ifNotExists", "-baseDir", ".").start();
        String url = "jdbc:h2:tcp://127.0.0.1:" + server.getPort() + "/bank;LOCK_TIMEOUT=60000";
        ExecutorService clients = Executors.newCachedThreadPool();
        try (Connection c = DriverManager.getConnection(url); Statement s = c.createStatement()) {
            s.execute("create table account (id int primary key, balance int) as select x, 1000 from system_range(0, 999)");
            s.execute("create table transfer (payer int references account, amount int, note varchar)");
            List<Future<Void>> work = new ArrayList<>();
            for (int seed : List.of(1, 2, 3, 4)) work.add(clients.submit(() -> transfer(url, seed)));
            for (Future<Void> done : work) done.get();
            for (String query : List.of("select 'total', sum(balance) from account",
                    "select note, sum(amount * balance) from transfer join account on payer = id group by note order by note")) {
                for (ResultSet r = s.executeQuery(query); r.next(); ) System.out.println(r.getString(1) + " " + r.getLong(2));
            }
        } finally {
            clients.shutdown();
            server.stop();
        }
    }
}
