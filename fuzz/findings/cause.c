#include "fuzz/findings/cause.h"

#include "fuzz/generate/generate.h"
#include "fuzz/reduce/ingredients.h"
#include "fuzz/reduce/resemble.h"
#include "oracle/report/json.h"

#include <stdlib.h>

static bool contains_all(const Strings *strings, const Strings *wanted) {
  LIST_EACH (string, *wanted)
    if (!strings_contain(strings, *string))
      return false;
  return true;
}

// Moving values in and out of composites varies from one finding of a cause to the next.
static bool is_plumbing(const OpInfo *op) {
  return op->form == FORM_EXTRACT_MEMBER || op->form == FORM_INSERT_MEMBER ||
         op->form == FORM_CONSTRUCT || op->form == FORM_RETURN || op->form == FORM_BRANCH;
}

// An operation that was moved past another differs in which of its operands are computed.
static uint32_t computed_operands(const Function *function, const Instr *instr) {
  uint32_t count = 0;
  LIST_EACH (operand, instr->operands)
    count += value_of(function, *operand)->instr != NULL;
  return count;
}

static bool has_twin(const Function *function, const Instr *instr, const Function *other) {
  LIST_EACH (block, other->blocks)
    LIST_EACH (twin, block->instrs)
      if ((*twin)->op == instr->op && (*twin)->flags == instr->flags &&
          (*twin)->predicate == instr->predicate && instr->operands.count &&
          (*twin)->operands.count &&
          computed_operands(other, *twin) == computed_operands(function, instr) &&
          operand_type(other, *twin, 0) == operand_type(function, instr, 0))
        return true;
  return false;
}

// In order of name. Those with a twin in `other`, which may be NULL, are left out.
static Strings operations_not_in(Arena *arena, const Function *function, const Function *other,
                                 bool with_plumbing) {
  Strings names = {0};
  if (!function || function->unsupported)
    return names;
  LIST_EACH (block, function->blocks)
    LIST_EACH (instr, block->instrs) {
      const OpInfo *op = (*instr)->op;
      if ((is_plumbing(op) && !with_plumbing) || strings_contain(&names, op->name) ||
          (other && has_twin(function, *instr, other)))
        continue;
      uint32_t position = 0;
      while (position < names.count && strcmp(names.items[position], op->name) < 0)
        position++;
      LIST_INSERT(arena, names, position, op->name);
    }
  return names;
}

static Strings operation_names(Arena *arena, const Function *function, bool with_plumbing) {
  return operations_not_in(arena, function, NULL, with_plumbing);
}

Strings essential_operations(Arena *arena, const Function *function) {
  Strings names = operation_names(arena, function, false);
  return names.count ? names : operation_names(arena, function, true);
}

const char *spaced_list(Arena *arena, Strings names) {
  const char *text = "";
  LIST_EACH (name, names)
    text = arena_format(arena, "%s%s%s", text, *text ? " " : "", *name);
  return text;
}

const char *trial_operations(Arena *arena, const Trial *trial) {
  Strings went = operations_not_in(arena, trial->source, trial->target, false);
  Strings came = operations_not_in(arena, trial->target, trial->source, false);
  // What stays mostly gives the rewrite a fact, as many operations could. But a fold that only
  // drops one operation is told by the others.
  if (!went.count || !came.count) {
    went = essential_operations(arena, trial->source);
    came = operation_names(arena, trial->target, false);
  }
  return arena_format(arena, "%s%s%s", spaced_list(arena, went), came.count ? " => " : "",
                      spaced_list(arena, came));
}

static bool has_same_operations(const Function *a, const Function *b) {
  if (a->blocks.count != b->blocks.count)
    return false;
  for (BlockId id = 0; id < a->blocks.count; id++) {
    const Block *one = &a->blocks.items[id], *other = &b->blocks.items[id];
    if (one->instrs.count != other->instrs.count)
      return false;
    for (uint32_t i = 0; i < one->instrs.count; i++)
      if (one->instrs.items[i]->op != other->instrs.items[i]->op ||
          one->instrs.items[i]->flags != other->instrs.items[i]->flags)
        return false;
  }
  return true;
}

// A trace says "WHERE: WHY".
static const char *without_place(const char *event) {
  const char *colon = strstr(event, ": ");
  return colon ? colon + 2 : event;
}

const char *broken_promise(Arena *arena, const Trial *trial, const CheckResult *result) {
  if (result->verdict != VERDICT_WRONG || !result->target.ub ||
      call_attributes_equal(&trial->source->attributes, &trial->target->attributes) ||
      !has_same_operations(trial->source, trial->target))
    return NULL;
  const char *breach = without_place(result->target.ub);
  const char *poison = result->source.poison;
  return arena_format(arena, "attribute broken: %s%s%s", breach, poison ? ", from " : "",
                      poison ? without_place(poison) : "");
}

bool trial_folds_alike(Arena *arena, const Trial *reduced, const Trial *other) {
  if (!reduced->target || !other->target)
    return !reduced->target && !other->target &&
           outcome_stack(&reduced->outcome) == outcome_stack(&other->outcome) &&
           strcmp(reduced->outcome.reason, other->outcome.reason) == 0;
  Strings made = operation_names(arena, reduced->target, false);
  Strings held = operation_names(arena, other->target, false);
  Strings went = operations_not_in(arena, reduced->source, reduced->target, false);
  Strings lost = operations_not_in(arena, other->source, other->target, false);
  return contains_all(&held, &made) && contains_all(&lost, &went);
}

bool result_takes_poison(const CheckResult *result) {
  LIST_EACH (input, result->inputs)
    if (strstr(input->value, "poison") || strstr(input->value, "undef"))
      return true;
  return false;
}

typedef enum { CODE_UNKNOWN, CODE_APART, CODE_OVERLAPS, CODE_SAME } CodeKinship;

// One fold's signatures differ by what it asks of each program, such as its known bits. Two folds
// may share hundreds of blocks that make and erase instructions, so a share alone does not tell.
static CodeKinship code_kinship(const Signature *a, const Signature *b) {
  enum { MOST_STRAY_PERCENT = 30, MOST_STRAY_BLOCKS = 30, MOST_TIMES_LARGER = 8 };
  uint32_t smaller = MIN(a->blocks.count, b->blocks.count);
  if (a->build != b->build || !smaller)
    return CODE_UNKNOWN;
  uint32_t stray = smaller;
  LIST_EACH (block, a->blocks)
    stray -= numbers_hold(b->blocks, *block);
  if (100 * stray < MOST_STRAY_PERCENT * smaller && stray <= MOST_STRAY_BLOCKS &&
      MAX(a->blocks.count, b->blocks.count) <= MOST_TIMES_LARGER * smaller)
    return CODE_SAME;
  return stray == smaller ? CODE_APART : CODE_OVERLAPS;
}

// All the faults of a pass with one rewrite run through the same code, on the same operations.
static bool is_same_rewrite(const Example *known, const Example *fresh) {
  // One pattern holds the whole simplifier of affine maps.
  if (known->verdict == VERDICT_WRONG &&
      (program_ingredients(known->program) ^ program_ingredients(fresh->program)) & HAS_DIVISIONS)
    return false;
  CodeKinship kinship = code_kinship(&known->signature, &fresh->signature);
  if (kinship != CODE_UNKNOWN && (!programs_need_alike(known->program, fresh->program) ||
                                  (known->needs_poison && !fresh->needs_poison)))
    return false;
  return kinship == CODE_SAME ||
         (kinship != CODE_APART && strcmp(known->identity, fresh->identity) == 0);
}

bool examples_share_cause(Arena *arena, const Example *known, const Example *fresh) {
  if (known->pass && fresh->pass && strcmp(known->pass, fresh->pass) != 0 &&
      known->verdict == VERDICT_WRONG)
    return false;
  if (known->verdict == fresh->verdict &&
      (is_same_rewrite(known, fresh) ||
       (known->verdict == VERDICT_CRASH && known->stack && known->stack == fresh->stack)))
    return true;
  return !fresh->is_unreduced &&
         example_explains(arena, known,
                          &(Suspect){fresh->verdict, fresh->program, fresh->rewrites,
                                     .spares_poison = !fresh->needs_poison});
}

bool example_explains(Arena *arena, const Example *example, const Suspect *suspect) {
  if (example->verdict != suspect->verdict || example->is_unreduced || suspect->seen.needs_batch)
    return false;
  if (example->rewrites.count)
    return contains_all(&suspect->fired, &example->rewrites);
  return !(example->needs_poison && suspect->spares_poison) &&
         program_resembles(arena, suspect->program, example->program);
}

bool example_has_shape_of(Arena *arena, const Example *example, const Suspect *suspect) {
  return example->verdict == suspect->verdict && !example->is_unreduced &&
         !example->rewrites.count &&
         program_has_shape_of(arena, suspect->program, example->program);
}

Likeness example_likeness(Arena *arena, const Example *example, const Suspect *suspect) {
  const Function *reduced = program_subject(example->program);
  const Function *subject = program_subject(suspect->program);
  Strings held = operation_names(arena, subject, true);
  Strings needed = essential_operations(arena, reduced);
  if (example->verdict != suspect->verdict || example->rewrites.count || example->is_unreduced ||
      suspect->seen.needs_batch || !contains_all(&held, &needed))
    return LIKENESS_NONE;
  return program_ingredients(example->program) & ~program_ingredients(suspect->program)
             ? LIKENESS_OPERATIONS
             : LIKENESS_INGREDIENTS;
}

static json_t *signature_to_json(const Signature *signature) {
  json_t *blocks = json_array();
  LIST_EACH (block, signature->blocks)
    json_array_append_new(blocks, json_integer(*block));
  return json_pack("{so so}", "build",
                   json_sprintf("%016llx", (unsigned long long)signature->build), "blocks", blocks);
}

static Signature signature_from_json(Arena *arena, const json_t *object) {
  const char *build = json_string_value(json_object_get(object, "build"));
  const json_t *blocks = json_object_get(object, "blocks");
  Signature signature = {build ? strtoull(build, NULL, 16) : 0};
  for (size_t i = 0; i < json_array_size(blocks); i++)
    LIST_PUSH(arena, signature.blocks, (uint32_t)json_integer_value(json_array_get(blocks, i)));
  numbers_sort(signature.blocks);
  return signature;
}

json_t *example_to_json(const Example *example) {
  json_t *object =
      json_pack("{ss so so}", "verdict", verdict_name(example->verdict), "cause",
                json_text(example->identity), "rewrites", json_strings(&example->rewrites));
  if (example->stack)
    json_object_set_new(object, "stack",
                        json_sprintf("%016llx", (unsigned long long)example->stack));
  if (example->pass)
    json_object_set_new(object, "pass", json_text(example->pass));
  if (example->signature.blocks.count)
    json_object_set_new(object, "signature", signature_to_json(&example->signature));
  if (example->hung)
    json_object_set_new(object, "hung", json_true());
  if (example->needs_poison)
    json_object_set_new(object, "needs_poison", json_true());
  if (example->is_unreduced)
    json_object_set_new(object, "unreduced", json_true());
  return object;
}

bool example_from_json(Arena *arena, const json_t *object, Example *example) {
  const char *verdict = json_string_value(json_object_get(object, "verdict"));
  const char *identity = json_string_value(json_object_get(object, "cause"));
  if (!verdict || !identity)
    return false;
  *example = (Example){.identity = arena_string(arena, identity)};
  const char *stack = json_string_value(json_object_get(object, "stack"));
  example->stack = stack ? strtoull(stack, NULL, 16) : 0;
  example->pass = json_member_text(arena, object, "pass");
  example->signature = signature_from_json(arena, json_object_get(object, "signature"));
  example->hung = json_is_true(json_object_get(object, "hung"));
  example->needs_poison = json_is_true(json_object_get(object, "needs_poison"));
  example->is_unreduced = json_is_true(json_object_get(object, "unreduced"));
  example->rewrites = strings_from_json(arena, json_object_get(object, "rewrites"));
  while (example->verdict < VERDICT_COUNT && strcmp(verdict_name(example->verdict), verdict) != 0)
    example->verdict++;
  return verdict_is_fault(example->verdict);
}

static json_t *text_or_null(const char *text) { return text ? json_text(text) : json_null(); }

json_t *suspect_to_json(const Suspect *suspect) {
  const Sighting *seen = &suspect->seen;
  return json_pack("{si so so so so so sb sb}", "verdict", (int)suspect->verdict, "fired",
                   json_strings(&suspect->fired), "source", text_or_null(seen->source), "target",
                   text_or_null(seen->target), "reason", text_or_null(seen->reason), "errors",
                   text_or_null(seen->errors), "needs_batch", seen->needs_batch, "spares_poison",
                   suspect->spares_poison);
}

Suspect suspect_from_json(Arena *arena, const json_t *object) {
  return (Suspect){
      (Verdict)json_integer_value(json_object_get(object, "verdict")),
      .fired = strings_from_json(arena, json_object_get(object, "fired")),
      .seen = {json_member_text(arena, object, "source"), json_member_text(arena, object, "target"),
               json_member_text(arena, object, "reason"), json_member_text(arena, object, "errors"),
               json_is_true(json_object_get(object, "needs_batch"))},
      .spares_poison = json_is_true(json_object_get(object, "spares_poison"))};
}
