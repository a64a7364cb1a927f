#include "cli/steps/pass_table.h"

#include "oracle/support/text.h"

#include <inttypes.h>
#include <stdlib.h>

enum { REASONS_SHOWN = 10, LONGEST_REASON = 160 };

static void count_in(Row *row, Verdict verdict) {
  row->total++;
  row->verdicts[verdict]++;
}

static Row *row_named(Arena *arena, Rows *rows, const char *name) {
  Row *row = map_get_name(&rows->by_name, name);
  if (!row) {
    row = ARENA_COPY(arena, &(Row){arena_string(arena, name)}, 1);
    map_put_name(arena, &rows->by_name, name, row);
    LIST_PUSH(arena, rows->list, row);
  }
  return row;
}

// What follows a semicolon in a reason is the detail of one case.
void pass_table_add(Arena *arena, PassTable *table, const char *pass, Verdict verdict,
                    const char *reason) {
  count_in(&table->all, verdict);
  count_in(row_named(arena, &table->passes, pass), verdict);
  if (verdict_is_undecided(verdict))
    count_in(row_named(arena, &table->reasons, arena_text(arena, reason, strcspn(reason, ";"))),
             verdict);
}

static int compare_rows(const void *left, const void *right) {
  const Row *a = *(Row *const *)left;
  const Row *b = *(Row *const *)right;
  return a->total != b->total ? (a->total < b->total) - (a->total > b->total)
                              : strcmp(a->name, b->name);
}

static void sort_rows(Rows *rows) {
  if (rows->list.count)
    qsort((void *)rows->list.items, rows->list.count, sizeof(Row *), compare_rows);
}

// Only the verdicts that occur have columns.
static void print_row(FILE *out, int width, const Row *row, const Row *all) {
  uint64_t undecided = row->verdicts[VERDICT_UNKNOWN] + row->verdicts[VERDICT_UNSUPPORTED];
  fprintf(out, "%-*s %7" PRIu64, width, row->name ? row->name : "All", row->total);
  for (Verdict verdict = 0; verdict < VERDICT_COUNT; verdict++)
    if (all->verdicts[verdict])
      fprintf(out, "  %*" PRIu64, (int)strlen(verdict_name(verdict)), row->verdicts[verdict]);
  fprintf(out, "  %6" PRIu64 "%%\n", 100 * (row->total - undecided) / row->total);
}

const char *pass_table_text(Arena *arena, PassTable *table) {
  if (!table->all.total)
    return "";
  sort_rows(&table->passes);
  sort_rows(&table->reasons);
  int width = (int)strlen("Pass");
  LIST_EACH (row, table->passes.list)
    width = MAX(width, (int)strlen((*row)->name));
  Text text;
  FILE *out = text_begin(&text);
  fprintf(out, "\n%-*s %7s", width, "Pass", "steps");
  for (Verdict verdict = 0; verdict < VERDICT_COUNT; verdict++)
    if (table->all.verdicts[verdict])
      fprintf(out, "  %s", verdict_name(verdict));
  fputs("  decided\n", out);
  LIST_EACH (row, table->passes.list)
    print_row(out, width, *row, &table->all);
  print_row(out, width, &table->all, &table->all);
  if (table->reasons.list.count)
    fputs("\nWhy steps were not decided:\n", out);
  for (uint32_t i = 0; i < MIN(table->reasons.list.count, REASONS_SHOWN); i++)
    fprintf(out, "%7" PRIu64 "  %.*s\n", table->reasons.list.items[i]->total, LONGEST_REASON,
            table->reasons.list.items[i]->name);
  fputc('\n', out);
  return text_finish(&text, arena);
}
