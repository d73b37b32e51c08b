package dev.shareledger.audit.capacity;

import dev.shareledger.audit.query.Reading;
import dev.shareledger.domain.volume.Attachment;
import dev.shareledger.domain.volume.VolumeLimit;
import dev.shareledger.ledger.format.LedgerJson;
import dev.shareledger.manifests.driver.VolumeWriter;
import dev.shareledger.web.http.Paging;
import dev.shareledger.web.http.Replies;
import java.sql.Types;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.simple.JdbcClient;

/** The nodes' volume limits at one moment, each with what was attached. */
final class VolumeReport {
  private static final String LIMITS =
      """
      select facts from views.objects_at(:view, 'VolumeLimit', :at)
      where name > :after and (:node::text is null or name between :node || '/' and :node || '0')
      order by name limit :limit
      """;
  // An attachment's name is its limit's, a slash and more; '0' follows the slash.
  private static final String ATTACHMENTS =
      """
      select facts from unnest(:limits::text[]) wanted, lateral (
        select name, facts from views.objects
        where view_id = :view and kind = 'Attachment' and name > wanted || '/' and name < wanted || '0'
          and from_position <= :at and (to_position is null or to_position > :at)
        offset 0
      ) a order by name
      """;
  private static final int MAX_ATTACHMENTS = 20_000;

  private VolumeReport() {}

  static byte[] page(Reading reading, @Nullable String node, Paging paging) {
    List<VolumeLimit> found =
        statement(reading, LIMITS)
            .param("after", paging.key())
            .param("node", node, Types.VARCHAR)
            .param("limit", paging.limit() + 1)
            .query((row, n) -> LedgerJson.MAPPER.readValue(row.getString(1), VolumeLimit.class))
            .list();
    int shown = 0;
    for (long size = 0;
        shown < Math.min(found.size(), paging.limit()) && size < MAX_ATTACHMENTS;
        shown++) {
      size += found.get(shown).attached();
    }
    List<VolumeLimit> limits = found.subList(0, shown);
    Map<String, List<Attachment>> attachments =
        statement(reading, ATTACHMENTS)
            .param("limits", limits.stream().map(VolumeLimit::key).toArray(String[]::new))
            .query((row, n) -> LedgerJson.MAPPER.readValue(row.getString(1), Attachment.class))
            .list()
            .stream()
            .collect(Collectors.groupingBy(each -> VolumeLimit.key(each.node(), each.driver())));
    return Replies.list(
        limits,
        paging.cursor(shown < found.size() ? limits.get(shown - 1).key() : null),
        (out, limit) -> {
          out.writeStartObject();
          VolumeWriter.write(out, limit, attachments.getOrDefault(limit.key(), List.of()));
          out.writeEndObject();
        });
  }

  private static JdbcClient.StatementSpec statement(Reading reading, String text) {
    return reading.sql().sql(text).param("view", reading.view().id()).param("at", reading.moment());
  }
}
