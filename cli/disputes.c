#include "cli/disputes.h"

#include "oracle/support/text.h"

void disputes_add(Arena *arena, Disputes *disputes, const char *discussion, const char *report) {
  uint32_t place = 0;
  while (place < disputes->count && strcmp(disputes->items[place].discussion, discussion) != 0)
    place++;
  if (place == disputes->count)
    LIST_PUSH(arena, *disputes, (Dispute){arena_string(arena, discussion)});
  LIST_PUSH(arena, disputes->items[place].reports, arena_string(arena, report));
}

const char *disputes_text(Arena *arena, const Disputes *disputes, bool is_json) {
  Text text;
  FILE *out = text_begin(&text);
  LIST_EACH (dispute, *disputes) {
    if (!is_json)
      fprintf(out, "\nLLVM makes this rewrite on purpose, though LangRef forbids it: %s\n",
              dispute->discussion);
    fputs(dispute->reports.items[0], out);
    for (uint32_t i = 1; i < dispute->reports.count; i++)
      fprintf(out, "%.*s\n", (int)strcspn(dispute->reports.items[i], "\n"),
              dispute->reports.items[i]);
  }
  return text_finish(&text, arena);
}
