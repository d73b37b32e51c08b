package dev.shareledger.e2e.support;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.springframework.jdbc.core.simple.JdbcClient;

/** One cluster's rows, as the database's superuser reads and damages them. */
public record Tables(JdbcClient sql, int cluster) {
  public static Tables of(TestDatabase database, Cluster cluster) {
    JdbcClient sql = JdbcClient.create(database.asOwner());
    return new Tables(
        sql,
        sql.sql("select id from ledger.clusters where name = ?")
            .param(cluster.name())
            .query(Integer.class)
            .single());
  }

  /** Runs a statement in which {@code :cluster} is the cluster's id. It must change something. */
  public void change(String statement) {
    assertThat(sql.sql(statement).param("cluster", cluster).update()).as(statement).isPositive();
  }

  public long number(String query) {
    return sql.sql(query).param("cluster", cluster).query(Long.class).single();
  }

  public List<byte[]> eventsFrom(long position) {
    return sql.sql(
            "select body from ledger.events where cluster_id = ? and position >= ? order by position")
        .params(cluster, position)
        .query((row, n) -> row.getBytes(1))
        .list();
  }

  /** Replaces text in one stored event. */
  public void editEvent(long position, String text, String replacement) {
    String body = new String(eventsFrom(position).get(0), UTF_8);
    assertThat(body).contains(text);
    sql.sql("update ledger.events set body = ? where cluster_id = ? and position = ?")
        .params(body.replace(text, replacement).getBytes(UTF_8), cluster, position)
        .update();
  }

  /** Makes the writer drop its state at the next request, as another replica's takeover would. */
  public void revokeLease() {
    change("update ledger.clusters set owner_token = gen_random_uuid() where id = :cluster");
  }

  /** Makes the projection start again from the first event. */
  public void forgetViews() {
    change("delete from views.projections where cluster_id = :cluster");
  }
}
