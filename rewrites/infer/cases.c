#include "rewrites/infer/cases.h"

#include "oracle/support/random.h"
#include "rewrites/prove/query.h"
#include "rewrites/prove/typings.h"
#include "rewrites/rules/evaluate.h"

#include <math.h>
#include <stdlib.h>

enum {
  EXHAUSTED_BITS = 10,
  SAMPLES = 160,
  SAMPLED_WIDTH = 8, // the widest, unless there are no subjects
  TYPINGS_AT_A_WIDTH = 5,
  CASE_RESOURCES = 2000000,
};

typedef struct {
  Cases *cases;
  Typing typing;
  Term subjects[MOST_SUBJECTS];
  Term is_bad, is_useful;
  Ladder ladder;
} Sorter;

static uint32_t subject_width(const Cases *cases, Typing typing, uint32_t subject) {
  return typing[cases->subjects.items[subject]->types[0]]->width;
}

static uint32_t position_in(RuleNodes nodes, const RuleNode *node) {
  uint32_t position = 0;
  while (position < nodes.count && strcmp(nodes.items[position]->name, node->name) != 0)
    position++;
  return position;
}

// Undef is left to the prover, since no condition on constants turns on it.
static bool sorter_start(Sorter *sorter, Arena *arena) {
  const Rule *rule = sorter->cases->rule;
  Terms *terms = terms_new(arena);
  RuleQuery query = rule_query(terms, rule, sorter->typing, &(CheckOptions){0});
  if (query.unsupported) {
    sorter->cases->unsupported = arena_string(sorter->cases->arena, query.unsupported);
    return false;
  }
  for (uint32_t i = 0; i < sorter->cases->subjects.count; i++) {
    const RuleNode *subject = sorter->cases->subjects.items[i];
    sorter->subjects[i] = subject->kind == NODE_CONSTANT
                              ? query.constants[position_in(rule->constants, subject)]
                              : query.inputs[position_in(rule->inputs, subject)].bits;
  }
  sorter->is_bad = term_or(query.traps, term_and(query.fires, query.fault));
  sorter->is_useful = term_and_not(query.fires, term_or(query.source_ub, query.source_poison));
  // A source that some reading leaves undefined is of no use, though a proof must allow for it.
  TermMap strictly = {0};
  LIST_EACH (reading, query.readings)
    term_map_put(arena, &strictly, *reading, term_bool(terms, true));
  sorter->is_useful = term_substitute(arena, &strictly, sorter->is_useful);
  sorter->ladder = ladder_new(terms, METHOD_LADDER, 0, CASE_RESOURCES);
  return true;
}

static void sort_case(Sorter *sorter, Case sample) {
  Cases *cases = sorter->cases;
  Terms *terms = sorter->ladder.terms;
  TermMap values = {0};
  for (uint32_t i = 0; i < cases->subjects.count; i++)
    term_map_put(terms->arena, &values, sorter->subjects[i],
                 term_word(terms, sorter->subjects[i]->width, sample.values[i]));
  Assignment *model = NULL;
  Term is_bad = term_substitute(terms->arena, &values, sorter->is_bad);
  Answer useful = ladder_exists(&sorter->ladder,
                                term_substitute(terms->arena, &values, sorter->is_useful), &model);
  // These are dear to sort and seldom bad; the prover brings up any that is.
  if (useful == ANSWER_UNSAT && is_bad->mentions & VARIABLE_SOURCE_CHOICE)
    return;
  Answer bad = ladder_refute(&sorter->ladder, is_bad, (TermList){0}, &model);
  Answer matters = bad == ANSWER_UNSAT ? useful : bad;
  sample.is_good = bad == ANSWER_UNSAT;
  cases->is_partial |= matters == ANSWER_UNKNOWN;
  if (matters == ANSWER_SAT)
    LIST_PUSH(cases->arena, cases->cases, sample);
}

// Boundary values, small ones, and ones that are related to an earlier subject's.
static uint64_t sample_value(Random *random, uint32_t width, uint64_t earlier) {
  uint64_t power = UINT64_C(1) << random_below(random, width);
  uint64_t small = random_below(random, width + 2);
  uint64_t any = random_next(random);
  const uint64_t choices[] = {small,
                              small,
                              -small,
                              power,
                              power - 1,
                              -power,
                              any,
                              any,
                              (UINT64_C(1) << (width - 1)) - small % 3,
                              earlier,
                              earlier * small,
                              earlier & any,
                              ~earlier & any,
                              earlier + small % 3 - 1,
                              -earlier};
  return RANDOM_PICK(random, choices) & width_mask(width);
}

static const double telling_floats[] = {0.0,  -0.0,  1,        -1,        2,    -2, 0.5,
                                        4,    3,     -3,       0.1,       -0.1, 6,  1000,
                                        1e-7, -1e-7, INFINITY, -INFINITY, NAN};

// The first float is each of these in turn.
static uint64_t sample_float(Random *random, FloatFormat format, uint32_t number, bool is_first) {
  uint32_t count = COUNT_OF(telling_floats);
  return float_from_double(format,
                           telling_floats[is_first ? number % count : random_below(random, count)]);
}

static uint32_t sample_count(const Cases *cases, Typing typing) {
  bool is_one_float =
      cases->subjects.count == 1 && typing[cases->subjects.items[0]->types[0]]->kind == TYPE_FLOAT;
  return is_one_float ? COUNT_OF(telling_floats) : SAMPLES;
}

// Returns whether it tried every value.
static bool survey_typing(Cases *cases, Typing typing, Random *random) {
  uint32_t bits = 0;
  for (uint32_t i = 0; i < cases->subjects.count; i++)
    bits += subject_width(cases, typing, i);
  Arena arena = {0};
  Sorter sorter = {cases, typing};
  bool exhausts = bits <= EXHAUSTED_BITS;
  uint32_t count = !sorter_start(&sorter, &arena) ? 0
                   : exhausts                     ? 1U << bits
                                                  : sample_count(cases, typing);
  for (uint32_t number = 0; number < count; number++) {
    Case sample = {typing};
    for (uint32_t i = 0, rest = number; i < cases->subjects.count; i++) {
      uint32_t width = subject_width(cases, typing, i);
      const Type *type = typing[cases->subjects.items[i]->types[0]];
      sample.values[i] = type->kind == TYPE_FLOAT ? sample_float(random, type->format, number, !i)
                         : exhausts
                             ? rest & width_mask(width)
                             : sample_value(random, width, sample.values[random_below(random, i)]);
      rest = exhausts ? rest >> width : 0;
    }
    sort_case(&sorter, sample);
  }
  arena_free(&arena);
  return exhausts;
}

typedef LIST(Typing) Typings;

// The typings whose greatest free width is this one, or a random few thousand of them.
static Typings typings_at(Arena *arena, const Family *family, uint32_t width, Random *random) {
  Typings typings = {0};
  uint32_t count = 1;
  for (uint32_t i = 0; i < family->dimensions; i++)
    count = MIN(count * width, 4096);
  for (uint32_t number = 0; number < count; number++) {
    Widths widths = {0};
    uint32_t greatest = family->dimensions ? 0 : 1;
    for (uint32_t i = 0, rest = number; i < family->dimensions; i++, rest /= width) {
      widths.of[i] = 1 + (count < 4096 ? rest % width : random_below(random, width));
      greatest = MAX(greatest, widths.of[i]);
    }
    TypingStatus status = greatest == width ? family_status(family, widths) : TYPING_EXCLUDED;
    if (status == TYPING_REAL || status == TYPING_FOREIGN)
      LIST_INSERT(arena, typings, random_below(random, typings.count + 1),
                  family_typing(arena, family, widths));
  }
  return typings;
}

static void survey_family(Cases *cases, const Family *family) {
  static const uint32_t widths[] = {1, 2, 3, 4, 5, 6, 7, 8, 16, 32, 33, 64};
  Random random = {1};
  bool is_exhaustive = true;
  for (size_t i = 0; i < COUNT_OF(widths) && !cases->unsupported; i++) {
    if (widths[i] > SAMPLED_WIDTH && cases->subjects.count && cases->cases.count)
      break;
    Typings typings = typings_at(cases->arena, family, widths[i], &random);
    uint32_t first = cases->cases.count;
    for (uint32_t j = 0; j < MIN(typings.count, TYPINGS_AT_A_WIDTH); j++)
      is_exhaustive &= survey_typing(cases, typings.items[j], &random);
    is_exhaustive &= typings.count <= TYPINGS_AT_A_WIDTH && widths[i] <= SAMPLED_WIDTH;
    if (is_exhaustive && family->dimensions)
      cases->exhausted_width = widths[i];
    for (uint32_t j = first; j < cases->cases.count; j++)
      cases->has_wide_good_case |=
          cases->cases.items[j].is_good && (widths[i] > 2 || !family->dimensions);
  }
}

static void add_subjects(Cases *cases, const Family *family, RuleNodes candidates) {
  LIST_EACH (node, candidates) {
    const Type *kind = family->kinds[(*node)->types[0]];
    if (kind->kind != TYPE_POINTER && kind->width <= 64 && cases->subjects.count < MOST_SUBJECTS)
      LIST_PUSH(cases->arena, cases->subjects, *node);
  }
}

// The first of those with the narrowest floats, which are the quickest to decide.
static const Family *surveyed_family(const Families *families) {
  const Family *best = NULL;
  uint32_t least = UINT32_MAX;
  LIST_EACH (family, *families) {
    uint32_t bits = 0;
    for (uint32_t i = 0; i < family->rule->types.count; i++)
      bits += family->kinds[i]->kind == TYPE_FLOAT ? family->kinds[i]->width : 0;
    best = bits < least ? family : best;
    least = MIN(least, bits);
  }
  return best;
}

Cases cases_survey(Arena *arena, const Rule *rule, bool with_inputs) {
  Cases cases = {arena, rule};
  Families families = {0};
  cases.unsupported = rule_families(arena, rule, &families);
  if (cases.unsupported)
    return cases;
  const Family *family = surveyed_family(&families);
  add_subjects(&cases, family, rule->constants);
  if (with_inputs)
    add_subjects(&cases, family, rule->inputs);
  survey_family(&cases, family);
  return cases;
}

static Bits value_in_fault(const Cases *cases, const Proof *fault, const RuleNode *subject) {
  if (subject->kind == NODE_CONSTANT)
    return fault->constants[position_in(cases->rule->constants, subject)];
  const Type *type = fault->typing[subject->types[0]];
  Bits value = bits_from_word(cases->arena, type->width, 0);
  LIST_EACH (input, fault->result.inputs) {
    if (strcmp(input->name + 1, subject->name) != 0)
      continue;
    if (type->kind == TYPE_FLOAT && strncmp(input->value, "0x", 2) != 0)
      value.word = float_from_double(type->format, strtod(input->value, NULL));
    else
      bits_parse(cases->arena, input->value, type->width, &value);
  }
  return value;
}

bool cases_add_fault(Cases *cases, const Proof *fault) {
  if (!fault->typing)
    return false;
  Case sample = {fault->typing};
  for (uint32_t i = 0; i < cases->subjects.count; i++) {
    Bits value = value_in_fault(cases, fault, cases->subjects.items[i]);
    if (value.width > 64)
      return false;
    sample.values[i] = value.word;
  }
  LIST_PUSH(cases->arena, cases->cases, sample);
  return true;
}

const char *case_text(const Cases *cases, const Case *sample) {
  const char *text = "";
  for (uint32_t i = 0; i < cases->subjects.count; i++) {
    uint32_t width = subject_width(cases, sample->typing, i);
    const Type *type = sample->typing[cases->subjects.items[i]->types[0]];
    text = arena_format(
        cases->arena, "%s%s%s = %s", text, i ? ", " : "", cases->subjects.items[i]->name,
        type->kind == TYPE_FLOAT
            ? float_literal(cases->arena, type->format, sample->values[i])
            : bits_decimal(cases->arena, bits_from_word(cases->arena, width, sample->values[i]),
                           width > 1));
  }
  const char *separator = *text ? " at " : "";
  for (uint32_t i = 0; i < cases->rule->types.count; i++)
    if (width_is_free(cases->rule, i)) {
      text = arena_format(cases->arena, "%s%si%u", text, separator, sample->typing[i]->width);
      separator = " and ";
    }
  return text;
}

typedef struct {
  const Cases *cases;
  const Case *sample;
} CaseScope;

// Whatever is no subject is taken to be as the rule's premises ask.
static Term case_leaf(const RuleScope *scope, const RuleNode *node, uint32_t width) {
  const CaseScope *context = scope->context;
  if (node->kind == NODE_LITERAL || node->kind == NODE_WIDTH)
    return NULL;
  RuleNodes subjects = context->cases->subjects;
  uint32_t position = node->kind == NODE_FUNCTION ? subjects.count : position_in(subjects, node);
  return term_word(scope->terms, width,
                   position < subjects.count ? context->sample->values[position] : 1);
}

static uint32_t free_type_count(const Rule *rule) {
  uint32_t count = 0;
  LIST_EACH (type, rule->types)
    count += !type->fixed;
  return count;
}

// Types are numbered in order of mention, and a condition adds only fixed ones.
uint64_t *cases_evaluate(const Cases *cases, const Rule *variant, const RuleNode *node) {
  if (!variant || free_type_count(variant) != free_type_count(cases->rule))
    return NULL;
  uint64_t *values = ARENA_ARRAY(cases->arena, uint64_t, cases->cases.count);
  Arena arena = {0};
  const Type **typing = ARENA_ARRAY(&arena, const Type *, variant->types.count);
  CaseScope context = {cases};
  RuleScope scope = {terms_new(&arena), typing, 0, case_leaf, &context};
  for (uint32_t i = 0; i < cases->cases.count; i++) {
    context.sample = &cases->cases.items[i];
    for (uint32_t j = 0; j < variant->types.count; j++) {
      const Type *fixed = variant->types.items[j].fixed;
      typing[j] = fixed && fixed->kind != TYPE_INDEX ? fixed : context.sample->typing[j];
    }
    Evaluation result =
        node ? rule_evaluate(&scope, node) : rule_evaluate_condition(&scope, variant);
    values[i] = bits_low_word(result.value->value);
  }
  arena_free(&arena);
  return values;
}
