@import dev.shareledger.audit.console.page.Visit
@import dev.shareledger.audit.console.stories.Told
@import java.util.List
@param Visit visit
@param List<Told> events
<ol class="story">
  @for(Told told : events)
    @template.parts.told(visit = visit, told = told)
  @endfor
</ol>
