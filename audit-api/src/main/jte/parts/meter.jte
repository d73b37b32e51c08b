@import dev.shareledger.audit.console.page.Words
@param String label
@param String used
@param String total
!{boolean over = Words.value(used).compareTo(Words.value(total)) > 0;}
<div class="meter">
  <span>${label}</span>
  <span class="figures"><b>${Words.amount(Words.value(used), total)}</b> of ${Words.amount(total)}@if(over) <span class="badge bad">Over</span>@endif</span>
  <svg class="bar thin" aria-hidden="true"><rect class="${over ? "full" : "level"}" width="${Words.length(over ? 100 : Words.percent(Words.value(used), Words.value(total)))}" height="100%"></rect></svg>
</div>
