// The search at one width after another.
#include "rewrites/prove/search.h"

#include "oracle/support/clock.h"
#include "oracle/support/limits.h"
#include "oracle/support/text.h"

enum { WIDEST_SWEPT = 64, MOST_SUSPECTS = 32, WIDEST_SOLVED = 1024 };

// Of the search's time.
static const double SWEEP_SHARE = 0.6, SUSPECT_SHARE = 0.02;

// i8 leads, as the easiest to read in a counterexample.
static const uint32_t brief_widths[] = {8, 16, 1, 2, 3, 4, 5, 32, 33, 64};
static const uint32_t large_widths[] = {65, 127, 128, 129, 256, 257};

// Visits the typings whose widths are all in the list, and one of which is the last.
typedef struct {
  Search *search;
  WidthList widths;
  Method method;
  double deadline;
  bool undecided;    // at some typing of the last width
  WidthList covered; // the widths of the typings before that
} Sweep;

static bool list_has(const WidthList *widths, uint32_t width) {
  LIST_EACH (known, *widths)
    if (*known == width)
      return true;
  return false;
}

static void add_width(Arena *arena, WidthList *widths, uint32_t width) {
  if (!list_has(widths, width))
    LIST_PUSH(arena, *widths, width);
}

// A rule that has no free width is known by the widths of its other types.
static void sweep_typing(Sweep *sweep, const Family *family, Widths widths, double seconds) {
  Search *search = sweep->search;
  if (family_status(family, widths) != TYPING_REAL)
    return;
  sweep->undecided |= search_at(search, family, widths, sweep->method, seconds) != ANSWER_UNSAT;
  for (uint32_t i = 0; i < family->dimensions; i++)
    add_width(search->arena, &sweep->covered, widths.of[i]);
  LIST_EACH (node, search->rule->nodes)
    if (!rule_has_free_width(search->rule) && ((*node)->in_source || (*node)->in_target))
      add_width(search->arena, &sweep->covered, family->kinds[(*node)->types[0]]->width);
}

static void sweep_family(Sweep *sweep, const Family *family, Widths widths, uint32_t dimension,
                         bool has_last) {
  double left = sweep->deadline - clock_seconds();
  if (search_is_over(sweep->search) || left <= 0) {
    sweep->undecided = true;
  } else if (dimension < family->dimensions) {
    for (uint32_t i = 0; i < sweep->widths.count; i++) {
      widths.of[dimension] = sweep->widths.items[i];
      if (family_takes(family, dimension, widths.of[dimension]))
        sweep_family(sweep, family, widths, dimension + 1,
                     has_last || i + 1 == sweep->widths.count);
    }
  } else if (has_last || (!family->dimensions && sweep->widths.count == 1)) {
    sweep_typing(sweep, family, widths, left);
  }
}

// Says whether every typing that the width adds was decided.
static bool sweep_width(Sweep *sweep, uint32_t width) {
  LIST_PUSH(sweep->search->arena, sweep->widths, width);
  sweep->undecided = false;
  uint32_t covered = sweep->covered.count;
  LIST_EACH (family, sweep->search->families)
    sweep_family(sweep, family, (Widths){0}, 0, false);
  if (sweep->undecided)
    sweep->covered.count = covered;
  return !sweep->undecided;
}

static Sweep sweep_new(Search *search, Method method, double share) {
  return (Sweep){search, .method = method,
                 .deadline = clock_seconds() + search_seconds(search, share)};
}

void search_briefly(Search *search) {
  Sweep sweep = sweep_new(search, METHOD_NO_SOLVER, 1 - SWEEP_SHARE);
  for (size_t i = 0; i < COUNT_OF(brief_widths); i++)
    sweep_width(&sweep, brief_widths[i]);
}

static void suspect_near(Search *search, uint64_t width) {
  for (uint64_t near = MAX(width, 2) - 1; near <= MIN(width + 1, LIMIT_INTEGER_WIDTH); near++)
    add_width(search->arena, &search->suspects, (uint32_t)near);
}

// A rule changes its ways where a literal starts to fit, or to be a valid shift or width.
static void suspect_literals(Search *search) {
  LIST_EACH (node, search->rule->nodes) {
    Bits value;
    if ((*node)->kind != NODE_LITERAL ||
        !bits_parse(search->arena, (*node)->name + (*(*node)->name == '-'), LIMIT_INTEGER_WIDTH,
                    &value))
      continue;
    suspect_near(search, bits_length(value) + 1);
    if (bits_length(value) <= 32)
      suspect_near(search, bits_low_word(value));
  }
}

// Tries a width along with a few others, for rules that have several.
static void probe_width(Search *search, uint32_t width, Method method) {
  static const uint32_t companions[] = {8, 64};
  Sweep sweep = sweep_new(search, method, SUSPECT_SHARE);
  sweep.deadline = MAX(sweep.deadline, clock_seconds() + SUSPECT_SHARE);
  for (size_t i = 0; i < COUNT_OF(companions); i++)
    LIST_PUSH(search->arena, sweep.widths, companions[i]);
  sweep_width(&sweep, width);
  if (width < LIMIT_INTEGER_WIDTH && search->families.items[0].dimensions > 1)
    sweep_width(&sweep, width + 1);
}

static void probe_beyond(Search *search, const WidthList *decided) {
  suspect_literals(search);
  for (uint32_t i = 0; i < MIN(search->suspects.count, MOST_SUSPECTS); i++) {
    uint32_t width = search->suspects.items[i];
    if (!list_has(decided, width))
      probe_width(search, width, width <= WIDEST_SOLVED ? METHOD_LADDER : METHOD_NO_SOLVER);
  }
  for (uint32_t width = 1; width <= WIDEST_SWEPT; width++)
    if (!list_has(decided, width))
      probe_width(search, width, METHOD_NO_SOLVER);
  for (size_t i = 0; i < COUNT_OF(large_widths); i++)
    probe_width(search, large_widths[i], i ? METHOD_NO_SOLVER : METHOD_LADDER);
}

// Several widths have too many combinations, so they take the small and the usual ones.
static bool is_swept(const Search *search, uint32_t width) {
  uint32_t dimensions = 0;
  LIST_EACH (family, search->families)
    dimensions = MAX(dimensions, family->dimensions);
  bool is_usual = !(width & (width - 1));
  return is_usual || width <= (dimensions <= 1 ? WIDEST_SWEPT : dimensions == 2 ? 16 : 4);
}

// Such as "1-16,32,64"; NULL for none.
static const char *widths_text(Arena *arena, const WidthList *widths) {
  Text text;
  FILE *out = text_begin(&text);
  const char *separator = "";
  for (uint32_t width = 1; width <= LIMIT_INTEGER_WIDTH; width++) {
    if (!list_has(widths, width))
      continue;
    uint32_t first = width;
    while (list_has(widths, width + 1))
      width++;
    fprintf(out, "%s%u", separator, first);
    if (width > first)
      fprintf(out, "-%u", width);
    separator = ",";
  }
  const char *spelled = text_finish(&text, arena);
  return *spelled ? spelled : NULL;
}

const char *search_each_width(Search *search, bool *is_complete) {
  Sweep sweep = sweep_new(search, search->options.method, SWEEP_SHARE);
  *is_complete = true;
  for (uint32_t width = 1; *is_complete && width <= WIDEST_SWEPT; width++)
    if (is_swept(search, width))
      *is_complete = sweep_width(&sweep, width);
  sweep.widths.count -= !*is_complete;
  if (!search_is_over(search))
    probe_beyond(search, &sweep.widths);
  return widths_text(search->arena, &sweep.covered);
}
