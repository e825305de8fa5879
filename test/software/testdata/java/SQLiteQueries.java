import java.sql.*;
import java.util.*;
import org.sqlite.Function;

/** SQLite through JNI: text and blobs both ways, a function that calls back into Java, and errors. */
public class SQLiteQueries {
    public static void main(String[] args) throws Exception {
        try (Connection c = DriverManager.getConnection("jdbc:sqlite:items.db"); Statement s = c.createStatement()) {
            s.execute("create table item (id integer primary key, name text, price real, data blob)");
            c.setAutoCommit(false);
            Random random = new Random(1);
            try (PreparedStatement insert = c.prepareStatement("insert into item values (?, ?, ?, ?)")) {
                for (int i = 0; i < 200_000; i++) {
                    byte[] data = new byte[1 + random.nextInt(60)];
                    random.nextBytes(data);
                    insert.setLong(1, i);
                    insert.setString(2, "caf\u00e9 " + random.nextInt(5000));
                    insert.setDouble(3, random.nextDouble());
                    insert.setBytes(4, data);
                    insert.executeUpdate();
                }
            }
            s.execute("create index by_name on item (name)");
            c.commit();

            long digest = 0;
            for (ResultSet r = s.executeQuery("select * from item order by name, id"); r.next(); ) {
                digest = digest * 31 + Objects.hash(r.getLong(1), r.getString(2), r.getDouble(3), Arrays.hashCode(r.getBytes(4)));
            }
            System.out.println("digest " + digest);

            Function.create(c, "java_hash", new Function() {
                protected void xFunc() throws SQLException {
                    if (value_int(1) % 50_000 == 0) System.gc();
                    result(value_text(0).hashCode());
                }
            });
            System.out.println("hashes " + s.executeQuery("select sum(java_hash(name, id)) from item").getLong(1));
            try {
                s.execute("insert into item (id) values (1)");
            } catch (SQLException e) {
                System.out.println(e.getMessage());
            }
            System.out.println("integrity " + s.executeQuery("pragma integrity_check").getString(1));
        }
    }
}
